import { useEffect, useEffectEvent } from "react";
import type { Edits } from "./draft/useEditor";
import { cardElement, chordOf } from "./flow/keys";

type Actions = Partial<Record<string, () => void>>;

/** The keys that work anywhere in the builder. A text field keeps its own undo. */
export function useShortcuts(edits: Edits, commands: Actions): void {
  const press = useEffectEvent((event: KeyboardEvent) => {
    const target = event.target instanceof Element ? event.target : document.body;
    if (event.defaultPrevented || document.querySelector("dialog[open]")) return;
    const redo = (): void => edits.travel("future", { focus: true });
    const outsideText: Actions = {
      "Ctrl+z": () => edits.travel("past", { focus: true }),
      "Ctrl+Shift+z": redo,
      "Ctrl+y": redo,
    };
    const actions: Actions = {
      ...commands,
      ...(target.closest("input, textarea, [contenteditable]") ? {} : outsideText),
      ...(target.closest("[data-form]") && {
        Escape: () => cardElement('[aria-current="true"]')?.focus(),
      }),
    };
    const action = actions[chordOf(event)];
    if (!action) return;
    event.preventDefault();
    action();
  });
  useEffect(() => {
    const listener = (event: KeyboardEvent): void => press(event);
    document.addEventListener("keydown", listener);
    return () => document.removeEventListener("keydown", listener);
  }, []);
}
