import type { AutomationSummary, KeptDraft } from "../../api/generated";
import { counted } from "../../lib/text";

/** Before an automation's name, the key of the unsaved changes to it. */
export const SAVED = "saved:";

export function newDraftKey(): string {
  return `new:${crypto.randomUUID()}`;
}

export type DraftSummary = { key: string; name: string; steps: string; edited: string };

/**
 * The automations with unsaved changes, and the other drafts, newest first. Those were never saved,
 * or their automation has been removed.
 */
export function sortDrafts(
  kept: KeptDraft[],
  saved: AutomationSummary[],
): { drafts: DraftSummary[]; edited: Set<string> } {
  const keys = new Set(saved.map(({ name }) => SAVED + name));
  const changes = kept.filter(({ key }) => keys.has(key));
  return {
    drafts: kept
      .filter(({ key }) => !keys.has(key))
      .map(summarize)
      .sort((a, b) => Date.parse(b.edited) - Date.parse(a.edited)),
    edited: new Set(changes.map(({ key }) => key.slice(SAVED.length))),
  };
}

// A draft may hold anything that was typed into the YAML tab.
function summarize({ key, draft, edited }: KeptDraft): DraftSummary {
  const { name, steps } = Object(draft) as { name?: unknown; steps?: unknown };
  return {
    key,
    name: (typeof name === "string" && name.trim()) || "Untitled automation",
    steps: counted(Array.isArray(steps) ? steps.length : 0, "step"),
    edited,
  };
}
