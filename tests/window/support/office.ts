export const DAILY = "Send the daily report";
export const GREET = "Greet the team";

/** A small firm's workspace: a local folder, two schedules and one automation run by hand. */
export function office(root: string, more: object = {}): object {
  const steps = [{ type: "notify", text: "<b>Hello</b>" }];
  return {
    version: 1,
    locations: { disk: { type: "local", root }, ...more },
    automations: [
      {
        name: DAILY,
        trigger: { type: "schedule", cron: "0 9 * * *" },
        steps: [{ type: "write", path: "disk:/report.txt", content: "Report" }],
      },
      { name: "Sync stock", trigger: { type: "schedule", every: "4h" }, steps: [] },
      { name: GREET, trigger: { type: "manual" }, steps },
    ],
  };
}
