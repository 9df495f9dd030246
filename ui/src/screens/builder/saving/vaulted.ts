import { isFields } from "../draft/adopt";

/**
 * What was saved, with each value that the core moved into the vault replaced by its reference.
 * All else keeps its identity.
 */
export function withVaulted<Sent>(sent: Sent, saved: unknown): Sent {
  if (typeof sent === "string" && isFields(saved) && "secret" in saved) return saved as Sent;
  if (typeof sent !== "object" || sent === null) return sent;
  const twin = Object(saved) as Record<string, unknown>;
  const changes = Object.entries(sent).flatMap(([name, value]: [string, unknown]) => {
    const next = withVaulted(value, twin[name]);
    return next === value ? [] : [{ [name]: next }];
  });
  if (changes.length === 0) return sent;
  return Object.assign(Array.isArray(sent) ? [] : {}, sent, ...changes) as Sent;
}
