import type { Trigger } from "../../api/generated";

export type Schedule = Extract<Trigger, { type: "schedule" }>;

export const CADENCES = {
  never: "Never (runs once)",
  hourly: "Hourly",
  daily: "Daily",
  weekly: "Weekly",
  monthly: "Monthly",
  annually: "Annually",
  every: "At an interval",
  cron: "At set times (cron)",
};

export type Cadence = keyof typeof CADENCES;

export function cadenceOf({ cron, every, repeat }: Schedule): Cadence {
  if (typeof cron === "string") return "cron";
  return typeof every === "string" ? "every" : (repeat ?? "never");
}

/** A first value for a date that the form asks for: `days` after the start, or after today. */
export function suggestDate({ starts }: Schedule, days: number): string {
  const date = new Date(Math.max(Date.now(), Date.parse(starts ?? "") || 0));
  date.setDate(date.getDate() + days);
  return new Date(date.getTime() - date.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
}

export function suggestStart(schedule: Schedule): string {
  return `${suggestDate(schedule, 1)}T09:00`;
}

/**
 * The schedule on another cadence, without the fields of its present one. That cadence's own
 * fields come from `earlier`, the schedule as it last was on it.
 */
export function withCadence(schedule: Schedule, cadence: Cadence, earlier?: Schedule): Schedule {
  const { type, ends, except, overlap, missed } = schedule;
  const shared = { type, ends, except, overlap, missed };
  if (cadence === "cron") {
    return { ...shared, cron: earlier?.cron ?? "0 9 * * *", starts: earlier?.starts };
  }
  const known = schedule.starts ?? earlier?.starts;
  // An interval needs no start, and a made-up one would keep it waiting until tomorrow.
  if (cadence === "every") return { ...shared, starts: known, every: earlier?.every ?? "1h" };
  const starts = known ?? suggestStart(schedule);
  const repeating = { ...shared, starts, repeat: cadence, days: earlier?.days, by: earlier?.by };
  // A single run has no end and no exceptions, and the form does not show them.
  return cadence === "never" ? { ...repeating, ends: undefined, except: undefined } : repeating;
}
