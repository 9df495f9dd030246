import type { LocationSummary, Recipe } from "../../api/generated";
import { fits } from "../locations/kinds";

const LABELS: Partial<Record<string, string>> = {
  disk: "Your files",
  old: "Where the old files are",
  partner: "The partner’s server",
  bank: "The bank’s server",
  bucket: "The bucket",
  inbox: "Your inbox for partners",
  mail: "Your mail server",
  mailbox: "Your mailbox",
};

/** What Try it sets up. It holds none of the user's files. */
const EXAMPLE = "example";

/** In words, the part that one of a recipe's locations plays. */
export function roleLabel(role: string): string {
  return LABELS[role] ?? `The location “${role}”`;
}

/** For each role, the likeliest of the user's locations. None is suggested for two roles. */
export function suggestLocations(
  needed: Recipe["locations"],
  own: LocationSummary[],
): Record<string, string> {
  const chosen: Record<string, string> = {};
  const isFree = (name: string): boolean =>
    name !== EXAMPLE && !Object.values(chosen).includes(name);
  for (const likeness of ["name", "type", "any"] as const) {
    for (const [role, { type }] of Object.entries(needed)) {
      const found = own.find(({ name, location }) => {
        const isLike = { name: name === role, type: location.type === type, any: true }[likeness];
        return isLike && fits(location.type, type) && isFree(name);
      });
      if (found) chosen[role] ??= found.name;
    }
  }
  return chosen;
}
