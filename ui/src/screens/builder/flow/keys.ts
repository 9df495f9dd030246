import type { KeyboardEvent } from "react";
import { toastSuccess } from "../../../components/toasts";
import { TRIGGER } from "../draft/history";
import { locate, slotAfter, type Draft, type DraftStep, type Slot } from "../draft/tree";
import type { Edits } from "../draft/useEditor";

const TOP: Slot = { parent: null, branch: "steps", index: 0 };
const FIELDS = "[data-form] :is(input, select, [contenteditable], button[aria-pressed='true'])";

/** It outlives the screen, so that a step can be copied from one automation to another. */
let clipboard: DraftStep | undefined;

export function cardElement(selector: string): HTMLElement | null {
  return document.querySelector(`[data-card]${selector}`);
}

/** The slot that an element of the flow stands for. */
export function slotOf(element: HTMLElement | null | undefined): Slot | undefined {
  return element?.dataset.slot ? (JSON.parse(element.dataset.slot) as Slot) : undefined;
}

/** A key press as `Ctrl+Shift+z`. Cmd counts as Ctrl. */
export function chordOf(
  event: Pick<KeyboardEvent, "key" | "ctrlKey" | "metaKey" | "altKey" | "shiftKey">,
): string {
  const control = event.ctrlKey || event.metaKey;
  const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
  const held = [control && "Ctrl", event.altKey && "Alt", control && event.shiftKey && "Shift"];
  return [...held, key].filter(Boolean).join("+");
}

/** The keyboard's equal of every drag and every `+`. It acts on the card or opening with the focus. */
export function onFlowKey(
  event: KeyboardEvent<HTMLElement>,
  draft: Draft,
  edits: Edits,
  askForStep: (slot: Slot) => void,
): void {
  const target = event.target as HTMLElement;
  const key = target.dataset.card ?? "";
  const step = locate(draft, key)?.step;
  const below = slotOf(target.parentElement) ?? (key === TRIGGER ? TOP : slotAfter(draft, key));

  function go(pick: (here: number, count: number) => number): void {
    const stops = [
      ...event.currentTarget.querySelectorAll<HTMLElement>("[data-card], [data-opening]"),
    ];
    const next = stops[pick(stops.indexOf(target), stops.length)];
    next?.focus();
    if (next?.dataset.card) edits.choose(next.dataset.card);
  }

  const anywhere = {
    ArrowUp: () => go((here) => here - 1),
    ArrowDown: () => go((here) => here + 1),
    Home: () => go(() => 0),
    End: () => go((_, count) => count - 1),
    a: () => askForStep(below),
    "+": () => askForStep(below),
    "Ctrl+v": () => clipboard && edits.add(clipboard, below),
  };
  const onChosen = target.ariaCurrent === "true" && {
    Enter: () => document.querySelector<HTMLElement>(FIELDS)?.focus(),
  };
  const onStep = step && {
    "Alt+ArrowUp": () => edits.nudge(key, -1),
    "Alt+ArrowDown": () => edits.nudge(key, 1),
    Delete: () => edits.remove(key),
    Backspace: () => edits.remove(key),
    "Ctrl+d": () => edits.add(step, below),
    "Ctrl+c": () => {
      clipboard = step;
      toastSuccess("Copied the step.");
    },
    "Ctrl+x": () => {
      clipboard = step;
      edits.remove(key);
    },
  };
  const actions: Partial<Record<string, () => void>> = { ...anywhere, ...onChosen, ...onStep };
  const action = actions[chordOf(event)];
  if (!action) return;
  event.preventDefault();
  action();
}
