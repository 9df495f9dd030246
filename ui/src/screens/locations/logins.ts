import type { Values } from "./fields";

type Way = {
  label: string;
  needs: string[];
  allows?: string[];
  /** What its credentials start as, if not empty. */
  blank?: Values;
};

/** The ways to log in to one type of location, each with its credentials. The first is the usual. */
export type Logins = Record<string, Way>;

/** The way that takes just the credentials which a stored location has. */
export function loginOf(logins: Logins, saved: Values): string {
  const ways = Object.entries(logins);
  const all = ways.flatMap(([, { needs }]) => needs);
  const fitting = ways.find(([, { needs }]) =>
    all.every((name) => needs.includes(name) === Boolean(saved[name])),
  );
  const isStored = Object.values(saved).some(Boolean);
  const [name = ""] = (isStored ? fitting : undefined) ?? ways[0] ?? [];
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
  const kept = (name: string): unknown =>
    values[name] ?? saved[name] ?? logins[chosen]?.blank?.[name];
  return Object.fromEntries(all.map((name) => [name, shown.includes(name) ? kept(name) : undefined]));
}
