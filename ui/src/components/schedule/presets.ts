/** Common expressions, and their names. */
export const PRESETS: Record<string, string> = {
  "* * * * *": "Every minute",
  "*/5 * * * *": "Every 5 minutes",
  "*/15 * * * *": "Every 15 minutes",
  "*/30 * * * *": "Every 30 minutes",
  "0 * * * *": "Every hour",
  "0 8-18 * * 1-5": "Weekday office hours",
  "0 0 * * *": "Daily at midnight",
  "0 9 * * *": "Daily at 09:00",
  "0 9 * * 1-5": "Weekdays at 09:00",
  "0 9 * * 1": "Mondays at 09:00",
  "0 9 1 * *": "First day of the month",
  "0 9 1,15 * *": "Twice a month",
  "0 9 L * *": "Last day of the month",
  "0 9 1 1,4,7,10 *": "Every quarter",
  "0 9 1 1 *": "Every year",
};
