import {
  autocompletion,
  ifNotIn,
  snippetCompletion,
  type Completion,
  type CompletionContext,
  type CompletionResult,
} from "@codemirror/autocomplete";
import { javascriptLanguage, localCompletionSource } from "@codemirror/lang-javascript";
import { HighlightStyle, indentOnInput, syntaxHighlighting } from "@codemirror/language";
import { StateEffect, StateField, type Extension } from "@codemirror/state";
import { Decoration, EditorView, lineNumbers, type DecorationSet } from "@codemirror/view";
import { tags } from "@lezer/highlight";
import type { Completion as Name } from "../../api/generated";
import { combobox } from "../template/completion";
import { offerAfter } from "./names";

const PROSE = ["String", "TemplateString", "RegExp", "LineComment", "BlockComment"];
const MISTAKE = Decoration.line({ class: "cm-mistaken-line" });

const colours = HighlightStyle.define([
  { tag: tags.keyword, color: "var(--accent)" },
  { tag: [tags.string, tags.regexp], color: "var(--success)" },
  { tag: [tags.number, tags.bool, tags.null], color: "var(--warning)" },
  { tag: tags.comment, color: "var(--text-muted)" },
]);

const theme = EditorView.theme({
  ".cm-scroller .cm-gutters": { border: 0, background: "none", color: "var(--text-muted)" },
  ".cm-mistaken-line": { background: "var(--danger-soft)", boxShadow: "inset 2px 0 var(--danger)" },
});

/** Marks the line of this number, or none. */
export const markLine = StateEffect.define<number | null>();

const markedLine = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update: (marks, { changes, effects, newDoc }) => {
    const line = effects.find((each) => each.is(markLine))?.value;
    if (line === undefined) return marks.map(changes);
    if (line === null) return Decoration.none;
    // What is left open is found after the last line.
    const { from } = newDoc.line(Math.min(Math.max(line, 1), newDoc.lines));
    return Decoration.set(MISTAKE.range(from));
  },
  provide: (field) => EditorView.decorations.from(field),
});

function option({ label, kind, detail }: Name): Completion {
  if (kind !== "function") return { label, detail };
  return snippetCompletion(detail === "()" ? `${label}()` : `${label}(#{})`, { label, detail });
}

/** JavaScript, completed with these names and the script's own. */
export function scriptLanguage(names: () => Name[]): Extension {
  function source({ state, pos, explicit }: CompletionContext): CompletionResult | null {
    const offer = offerAfter(state.sliceDoc(0, pos), names());
    if (offer.length === 0 && !explicit) return null;
    return { from: pos - offer.length, options: offer.names.map(option) };
  }
  const override = [ifNotIn(PROSE, source), localCompletionSource];
  return [
    javascriptLanguage,
    syntaxHighlighting(colours),
    indentOnInput(),
    lineNumbers(),
    markedLine,
    theme,
    combobox,
    autocompletion({ override, icons: false, activateOnTypingDelay: 0 }),
  ];
}
