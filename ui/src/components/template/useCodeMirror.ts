import { acceptCompletion } from "@codemirror/autocomplete";
import { history, historyKeymap, standardKeymap } from "@codemirror/commands";
import { Compartment, Transaction, type Extension } from "@codemirror/state";
import { EditorView, keymap } from "@codemirror/view";
import { useEffectEvent, useLayoutEffect, useRef, type RefObject } from "react";
import type { Control } from "../Form";
import { acceptVariables, type Point } from "./insertion";
import { theme } from "./theme";

export type EditorProps = {
  control: Control;
  label: string;
  value: string;
  onChange: (value: string) => void;
  autoFocus?: boolean;
};

type Options = EditorProps & {
  /** Read once. */
  extensions: Extension;
  /** A column chip's variable, as it must be written after `before`. */
  spell: (name: string, before: string) => string;
};

const attributes = new Compartment();

/** CodeMirror as a controlled field. It gives a ref for its parent, and one to its view. */
export function useCodeMirror(
  options: Options,
): [RefObject<HTMLDivElement | null>, RefObject<EditorView | null>] {
  const { control, label, value } = options;
  const { id, "aria-invalid": invalid, "aria-describedby": describedBy } = control;
  const host = useRef<HTMLDivElement>(null);
  const editor = useRef<EditorView>(null);
  const latest = useEffectEvent(() => options);

  useLayoutEffect(() => {
    const element = host.current;
    if (!element) return undefined;
    const view = new EditorView({
      parent: element,
      doc: latest().value,
      extensions: [
        latest().extensions,
        attributes.of([]),
        keymap.of([{ key: "Tab", run: acceptCompletion }, ...standardKeymap, ...historyKeymap]),
        history(),
        theme,
        EditorView.lineWrapping,
        EditorView.updateListener.of(({ docChanged, state, transactions }) => {
          const own = transactions.some((each) => !each.annotation(Transaction.remote));
          if (docChanged && own) latest().onChange(state.doc.toString());
        }),
      ],
    });
    editor.current = view;
    if (latest().autoFocus) view.focus();
    const release = acceptVariables({
      element,
      insert: (name, at) => insert(view, (before) => latest().spell(name, before), at),
    });
    return () => {
      release();
      view.destroy();
    };
  }, []);

  useLayoutEffect(() => {
    const content = EditorView.contentAttributes.of({
      id,
      // Editable text is a tab stop anyway, but axe cannot tell, and calls a long one unscrollable.
      tabindex: "0",
      "aria-label": label,
      "aria-invalid": String(invalid),
      "aria-describedby": describedBy,
    });
    editor.current?.dispatch({ effects: attributes.reconfigure(content) });
  }, [id, label, invalid, describedBy]);

  useLayoutEffect(() => {
    const view = editor.current;
    if (!view) return;
    const text = view.state.toText(value);
    if (text.eq(view.state.doc)) return;
    view.dispatch({
      changes: { from: 0, to: view.state.doc.length, insert: text },
      annotations: [Transaction.remote.of(true), Transaction.addToHistory.of(false)],
    });
  }, [value]);

  return [host, editor];
}

function insert(view: EditorView, textAfter: (before: string) => string, at?: Point): void {
  const dropped = at && view.posAtCoords(at, false);
  const { from, to } =
    dropped === undefined ? view.state.selection.main : { from: dropped, to: dropped };
  const text = textAfter(view.state.sliceDoc(0, from));
  view.dispatch({
    changes: { from, to, insert: text },
    selection: { anchor: from + text.length },
    scrollIntoView: true,
  });
  view.focus();
}
