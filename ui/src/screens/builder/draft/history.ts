import type { Draft } from "./tree";

/** What can be chosen besides a step. */
export const TRIGGER = "trigger";
export const AUTOMATION = "automation";

const MOST_UNDOS = 200;

export type Moment = { draft: Draft; chosen: string };

export type History = Moment & {
  past: Moment[];
  future: Moment[];
  /** The field being typed in. A run of keystrokes in it is undone as one. */
  typing?: string;
  /** Goes up whenever the chosen card should take the focus. */
  focus: number;
};

export function begin(draft: Draft): History {
  return { draft, chosen: TRIGGER, past: [], future: [], focus: 0 };
}

export function choose(history: History, chosen: string): History {
  return chosen === history.chosen ? history : { ...history, chosen, typing: undefined };
}

export function focused(history: History): History {
  return { ...history, focus: history.focus + 1 };
}

export function record(history: History, draft: Draft, typing?: string): History {
  if (draft === history.draft) return history;
  const goesOn = typing !== undefined && typing === history.typing;
  const before = { draft: history.draft, chosen: history.chosen };
  const past = goesOn ? history.past : [...history.past, before].slice(-MOST_UNDOS);
  return { ...history, draft, past, future: [], typing };
}

/** Undoes, from `past`, or redoes, from `future`. */
export function travel(history: History, from: "past" | "future"): History {
  const moment = history[from].at(-1);
  if (!moment) return history;
  const to = from === "past" ? "future" : "past";
  return {
    ...history,
    ...moment,
    [from]: history[from].slice(0, -1),
    [to]: [...history[to], { draft: history.draft, chosen: history.chosen }],
    typing: undefined,
  };
}
