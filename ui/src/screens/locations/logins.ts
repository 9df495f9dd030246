import type { Values } from "./fields";

/** The ways to log in to one type of location, each with its credentials. The first is the usual. */
export type Logins = Record<string, { label: string; needs: string[]; allows?: string[] }>;

/** The way that takes just the credentials which a stored location has. */
export function loginOf(logins: Logins, saved: Values): string {
  const ways = Object.entries(logins);
  const all = ways.flatMap(([, { needs }]) => needs);
  const fitting = ways.find(([, { needs }]) =>
    all.every((name) => needs.includes(name) === Boolean(saved[name])),
  );
  const [name = ""] = (saved.type === undefined ? undefined : fitting) ?? ways[0] ?? [];
  return name;
}

export function credentialsOf(logins: Logins, chosen: string): string[] {
  const { needs = [], allows = [] } = logins[chosen] ?? {};
  return [...needs, ...allows];
}

/** What choosing a way changes: a credential that is out of sight must not be saved. */
export function withLogin(logins: Logins, chosen: string, values: Values, saved: Values): Values {
  const shown = credentialsOf(logins, chosen);
  const all = Object.keys(logins).flatMap((way) => credentialsOf(logins, way));
  return Object.fromEntries(
    all.map((name) => [name, shown.includes(name) ? (values[name] ?? saved[name]) : undefined]),
  );
}
