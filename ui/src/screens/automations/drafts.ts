import type { KeptDraft } from "../../api/generated";
import { counted } from "../../lib/text";

const SAVED = "saved:";

export type DraftSummary = { key: string; name: string; steps: string; edited: string };

/** The drafts that were never saved, newest first, and the automations with unsaved changes. */
export function sortDrafts(kept: KeptDraft[]): { drafts: DraftSummary[]; edited: Set<string> } {
  const changes = kept.filter(({ key }) => key.startsWith(SAVED));
  return {
    drafts: kept
      .filter(({ key }) => key.startsWith("new:"))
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
