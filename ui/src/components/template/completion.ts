import {
  autocompletion,
  currentCompletions,
  pickedCompletion,
  type Completion,
  type CompletionContext,
  type CompletionResult,
} from "@codemirror/autocomplete";
import type { Extension } from "@codemirror/state";
import { EditorView } from "@codemirror/view";
import type { Completion as Name, TemplateKind } from "../../api/generated";
import { closingBraces, inCode, nameAtEnd } from "./editing";

/** Among equal matches, the sample's columns come first. */
const BOOST = { column: 2, variable: 1, function: 0 };

/** The role that tells a screen reader about a list which is steered from the text. */
export const combobox = EditorView.contentAttributes.of(({ state }) => ({
  role: "combobox",
  "aria-multiline": "false",
  "aria-expanded": String(currentCompletions(state).length > 0),
}));

function option({ label, kind, detail }: Name, fieldKind: TemplateKind): Completion {
  return {
    label,
    detail,
    boost: BOOST[kind],
    apply: (view, completion, from, to) => {
      const [head, tail] = kind === "function" ? [`${label}(`, ")"] : [label, ""];
      const braces = closingBraces(fieldKind, view.state.sliceDoc(to));
      view.dispatch({
        changes: { from, to, insert: head + tail + braces },
        // A function still needs its arguments; after a variable, the text goes on.
        selection: { anchor: from + head.length + (tail ? 0 : braces.length) },
        annotations: pickedCompletion.of(completion),
        userEvent: "input.complete",
      });
    },
  };
}

/** Offers the names that the engine lists, wherever the cursor is in JSONata. */
export function completion(kind: TemplateKind, names: () => Name[]): Extension {
  function source({ state, pos, explicit }: CompletionContext): CompletionResult | null {
    const before = state.sliceDoc(0, pos);
    if (!inCode(kind, before)) return null;
    const typed = nameAtEnd(before);
    const started = /^[\p{L}_$`]/u.test(typed) || /\{\{\s*$/.test(before);
    if (!started && !explicit) return null;
    return { from: pos - typed.length, options: names().map((name) => option(name, kind)) };
  }
  return [combobox, autocompletion({ override: [source], icons: false, activateOnTypingDelay: 0 })];
}
