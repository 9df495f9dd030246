import { useEffect } from "react";
import { call } from "../../../api/call";
import { toastFailure } from "../../../components/toasts";
import { coalesce } from "../../../lib/coalesce";
import { setHold } from "../../../lib/holds";
import { newDraftKey, SAVED } from "../../automations/drafts";
import { adoptDraft } from "./adopt";
import { BLANK, withField, type Draft } from "./tree";

/** A draft is written when typing pauses, so that the write does not hold up the check. */
const PAUSE_MS = 250;

/** What the builder starts from. `stored` is the draft as it was last saved. */
export type Opened = { name: string | null; key: string; stored: Draft; draft: Draft };

export function keyOf(name: string): string {
  return SAVED + name;
}

/** Being on or off changes while a draft is kept, so a draft says so only to ask for a change. */
export function withoutSwitch(draft: Draft): Draft {
  return "enabled" in draft ? withField(draft, "enabled", undefined) : draft;
}

export async function open(automation: string | null, wanted?: string): Promise<Opened> {
  const key = wanted ?? (automation === null ? newDraftKey() : keyOf(automation));
  const name = automation ?? (key.startsWith(SAVED) ? key.slice(SAVED.length) : null);
  await flushed;
  const kept = (await call("list_drafts", {})).find((each) => each.key === key);
  // A draft outlives the automation that it was made from, and can be saved as a new one.
  const orphan = (error: unknown): null => {
    if (kept) return null;
    throw error;
  };
  const saved = name === null ? null : await call("get_automation", { name }).catch(orphan);
  const stored = withoutSwitch(adoptDraft(saved ?? BLANK));
  return { name: saved && name, key, stored, draft: kept ? adoptDraft(kept.draft) : stored };
}

const waiting = new Map<string, Draft | null>();
let flushed = Promise.resolve();

// One write at a time, so that an older draft never lands on a newer one.
const flush = coalesce(async () => {
  for (const [key, draft] of waiting) {
    waiting.delete(key);
    const onKept = (): void => setHold(key, waiting.has(key));
    await call("keep_draft", { key, draft }).then(onKept, toastFailure);
  }
});

function flushNow(): void {
  flushed = Promise.all([flushed, flush()]).then(() => undefined);
}

export function dropDraft(key: string): void {
  waiting.set(key, null);
  flushNow();
}

/** Keeps the unsaved draft. Null drops it. */
export function useKeeping(key: string, unsaved: Draft | null): void {
  useEffect(() => {
    waiting.set(key, unsaved);
    // Until it is written, the draft exists only here.
    setHold(key, true);
    const timer = setTimeout(flushNow, PAUSE_MS);
    return () => clearTimeout(timer);
  }, [key, unsaved]);
  // Leaving the builder does not wait for the pause.
  useEffect(() => flushNow, []);
}
