import type { KeyFacts, KeySummary } from "../../api/generated";
import { formatDate } from "../../lib/time";

export function expiryOf({ expires }: KeyFacts): string {
  return expires === null ? "Never" : formatDate(expires);
}

/** In fours, as other programs show it and people read it out. */
export function spaced(fingerprint: string): string {
  return fingerprint.replace(/(\w{4})(?=\w)/g, "$1 ");
}

/** What to say of the keys in use that have expired or soon will. Null if there is none. */
export function expiryWarning(keys: KeySummary[], now: number): string | null {
  const [first, ...others] = keys.filter((key) => key.expires_soon && key.used_by.length > 0);
  const end = first?.facts?.expires;
  if (!end) return null;
  if (others.length > 0) return `${others.length + 1} keys in use have expired, or soon will.`;
  const verb = Date.parse(end) <= now ? "expired" : "expires";
  return `The key “${first.name}” ${verb} on ${formatDate(end)}.`;
}
