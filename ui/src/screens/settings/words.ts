import type { Settings } from "../../api/generated";

export const LABELS: Record<keyof Settings, string> = {
  enabled: "Run automations",
  concurrent_runs: "Runs at once",
  run_timeout: "Run timeout",
  keep_history: "Keep history for",
};

/** Settings in JSON, as the audit log holds them, in the words of the Settings screen. */
export function describeSettings(json: string): string {
  const settings = JSON.parse(json) as Settings;
  return Object.entries(LABELS)
    .flatMap(([name, label]) => {
      const value = settings[name as keyof Settings];
      if (value === undefined || value === null) return [];
      return `${label}: ${value === true ? "on" : value === false ? "off" : value}`;
    })
    .join(" · ");
}
