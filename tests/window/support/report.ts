export const REPORT = "Send the report";

/** A workspace with one automation on this trigger, whose only step waits for an hour. */
export function report(root: string, trigger: object): object {
  return {
    version: 1,
    locations: { disk: { type: "local", root } },
    automations: [
      { name: REPORT, zone: "Europe/Paris", trigger, steps: [{ type: "delay", for: "1h" }] },
    ],
  };
}

export const EVERY_MORNING = { type: "schedule", cron: "0 9 * * *" };
