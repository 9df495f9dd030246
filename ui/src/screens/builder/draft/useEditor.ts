import { useMemo, useState } from "react";
import { adoptStep } from "./adopt";
import { begin, choose, focused, record, travel, TRIGGER, type History } from "./history";
import {
  allSteps,
  insertStep,
  KEY,
  moveStep,
  nudgeStep,
  removeStep,
  slotAfter,
  type Draft,
  type Fields,
  type Slot,
} from "./tree";

/** All that changes the draft. It keeps its identity, so that cards can be memoised. */
export type Edits = {
  change: (change: (draft: Draft) => Draft, typing?: string) => void;
  choose: (key: string, options?: { focus: boolean }) => void;
  /** Without a slot, it goes below the chosen step. */
  add: (model: Fields, slot?: Slot) => void;
  move: (key: string, slot: Slot) => void;
  nudge: (key: string, by: 1 | -1) => void;
  remove: (key: string) => void;
  travel: (from: "past" | "future", options?: { focus: boolean }) => void;
};

export function useEditor(initial: Draft): [History, Edits] {
  const [history, update] = useState(() => begin(initial));
  const edits = useMemo((): Edits => {
    const rearrange = (key: string, change: (draft: Draft) => Draft): void =>
      update((now) => focused(record(choose(now, key), change(now.draft))));
    const navigate = (step: (now: History) => History, focus = false): void =>
      update((now) => (focus ? focused(step(now)) : step(now)));
    return {
      change: (change, typing) => update((now) => record(now, change(now.draft), typing)),
      choose: (key, options) => navigate((now) => choose(now, key), options?.focus),
      travel: (from, options) => navigate((now) => travel(now, from), options?.focus),
      move: (key, slot) => rearrange(key, (draft) => moveStep(draft, key, slot)),
      nudge: (key, by) => rearrange(key, (draft) => nudgeStep(draft, key, by)),
      add: (model, slot) =>
        update((now) => {
          const step = adoptStep(now.draft, model);
          const draft = insertStep(now.draft, slot ?? slotAfter(now.draft, now.chosen), step);
          return focused(choose(record(now, draft), step[KEY]));
        }),
      remove: (key) =>
        update((now) => {
          const keys = allSteps(now.draft).map(({ step }) => step[KEY]);
          const above = keys[keys.indexOf(key) - 1] ?? TRIGGER;
          return focused(choose(record(choose(now, key), removeStep(now.draft, key)), above));
        }),
    };
  }, []);
  return [history, edits];
}
