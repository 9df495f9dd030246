import type { AutomationSummary } from "../../api/generated";

/** What needs the user's attention, if anything does. */
export function problemOf({ problem, state }: AutomationSummary): string | null {
  if (problem !== null || state !== "auto_paused") return problem;
  return "Filewright paused this automation because its runs kept failing.";
}

/** Whether the texts hold every word of `search` between them. */
export function matches(texts: string[], search: string): boolean {
  const text = texts.join(" ").toLowerCase();
  return search
    .toLowerCase()
    .split(/\s+/)
    .every((word) => text.includes(word));
}

export function tagsOf(automations: AutomationSummary[]): string[] {
  return [...new Set(automations.flatMap(({ tags }) => tags))].sort(byName);
}

/** The automations that match `search` and have all of `wanted`: problems first, then by name. */
export function arrange(
  automations: AutomationSummary[],
  search: string,
  wanted: string[] = [],
): AutomationSummary[] {
  return automations
    .filter(
      ({ name, description, trigger, tags }) =>
        wanted.every((tag) => tags.includes(tag)) &&
        matches([name, description, trigger, ...tags], search),
    )
    .sort(
      (a, b) =>
        Number(problemOf(a) === null) - Number(problemOf(b) === null) || byName(a.name, b.name),
    );
}

function byName(a: string, b: string): number {
  return a.localeCompare(b, undefined, { numeric: true });
}
