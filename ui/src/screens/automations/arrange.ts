import type { AutomationSummary } from "../../api/generated";

/** What needs the user's attention, if anything does. */
export function problemOf({ problem, state }: AutomationSummary): string | null {
  if (problem !== null || state !== "auto_paused") return problem;
  return "Filewright paused this automation because its runs kept failing.";
}

/** The automations that hold every word of `search`: problems first, then by name. */
export function arrange(automations: AutomationSummary[], search: string): AutomationSummary[] {
  const words = search.toLowerCase().split(/\s+/);
  return automations
    .filter(({ name, description, trigger, tags }) => {
      const text = [name, description, trigger, ...tags].join(" ").toLowerCase();
      return words.every((word) => text.includes(word));
    })
    .sort(
      (a, b) =>
        Number(problemOf(a) === null) - Number(problemOf(b) === null) ||
        a.name.localeCompare(b.name, undefined, { numeric: true }),
    );
}
