import type { Settings } from "../../api/generated";

export const LABELS: Record<keyof Settings, string> = {
  enabled: "Run automations",
  concurrent_runs: "Runs at once",
  run_timeout: "Run timeout",
  keep_history: "Keep history for",
  mail_via: "Mail server",
  alert_to: "Send alerts to",
  telegram_token: "Bot token",
  telegram_chat: "Chat",
  telegram_api: "Bot API server",
  listen: "Listen on",
  tls_certificate: "Certificate file",
  tls_key: "Key file",
};

/** The core names a setting as YAML does. */
export function refusalOf(error: Error | null): string | undefined {
  return error?.message.replace("in `mail_via`", `under “${LABELS.mail_via}”`);
}

/** Settings in JSON, as the audit log holds them, in the words of the Settings screen. */
export function describeSettings(json: string): string {
  const settings = JSON.parse(json) as Settings;
  return Object.entries(LABELS)
    .flatMap(([name, label]) => {
      const value = settings[name as keyof Settings];
      if (value === undefined || value === null) return [];
      if (typeof value === "object") return `${label}: the secret ${value.secret}`;
      return `${label}: ${value === true ? "on" : value === false ? "off" : value}`;
    })
    .join(" · ");
}
