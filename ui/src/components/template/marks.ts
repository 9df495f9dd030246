import { StateEffect, StateField } from "@codemirror/state";
import { Decoration, EditorView, type DecorationSet } from "@codemirror/view";

const MISTAKE = Decoration.mark({ class: "cm-mistake" });
const CODE = Decoration.mark({ class: "cm-code" });

export const setUnderline = StateEffect.define<{ from: number; to: number } | null>();

/** The underline moves with the text until the next check replaces it, so it does not flicker. */
export const underline = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update: (marks, { changes, effects }) => {
    const effect = effects.find((each) => each.is(setUnderline));
    if (!effect) return marks.map(changes);
    const range = effect.value;
    return Decoration.set(
      range && range.to > range.from ? MISTAKE.range(range.from, range.to) : [],
    );
  },
  provide: (field) => EditorView.decorations.from(field),
});

/** Tints each `{{ }}`, to set it apart from the text around it. */
export const tintedCode = EditorView.decorations.compute(["doc"], ({ doc }) => {
  const spans = Array.from(doc.toString().matchAll(/\{\{.*?\}\}+/gs));
  return Decoration.set(spans.map(({ index, 0: text }) => CODE.range(index, index + text.length)));
});
