import { acceptCompletion } from "@codemirror/autocomplete";
import { history, historyKeymap, standardKeymap } from "@codemirror/commands";
import { Compartment, Transaction, type Extension } from "@codemirror/state";
import { EditorView, keymap, placeholder as showPlaceholder } from "@codemirror/view";
import { useEffectEvent, useLayoutEffect, useRef, type ReactElement } from "react";
import type { Completion, Mistake, TemplateKind } from "../../api/generated";
import type { Control } from "../Form";
import { completion } from "./completion";
import { reference, underlined } from "./editing";
import { acceptVariables, type Point } from "./insertion";
import { setUnderline, tintedCode, underline } from "./marks";
import styles from "./TemplateField.module.css";
import { theme } from "./theme";

type Props = {
  control: Control;
  label: string;
  value: string;
  onChange: (value: string) => void;
  kind: TemplateKind;
  multiline: boolean;
  placeholder: string;
  autoFocus: boolean;
  names: Completion[];
  /** Undefined while `value` is still being checked. */
  mistake: Mistake | null | undefined;
};

/** The extensions that follow the props. */
const modes = new Compartment();
const attributes = new Compartment();

const oneLine: Extension = [
  keymap.of([{ key: "Enter", run: () => true, shift: () => true }]),
  EditorView.clipboardInputFilter.of((text) =>
    text.replace(/[\r\n]+$/, "").replace(/[\r\n]+/g, " "),
  ),
];

/** CodeMirror as a controlled component. Import it lazily: it is large. */
export default function Editor(props: Props): ReactElement {
  const { control, label, value, kind, multiline, placeholder, mistake } = props;
  const { id, "aria-invalid": invalid, "aria-describedby": describedBy } = control;
  const host = useRef<HTMLDivElement>(null);
  const editor = useRef<EditorView>(null);
  const latest = useEffectEvent(() => props);

  useLayoutEffect(() => {
    const element = host.current;
    if (!element) return undefined;
    const view = new EditorView({
      parent: element,
      doc: latest().value,
      extensions: [
        modes.of([]),
        attributes.of([]),
        keymap.of([{ key: "Tab", run: acceptCompletion }, ...standardKeymap, ...historyKeymap]),
        history(),
        underline,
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
      insert: (name, at) => insert(view, latest().kind, name, at),
    });
    return () => {
      release();
      view.destroy();
    };
  }, []);

  useLayoutEffect(() => {
    editor.current?.dispatch({
      effects: modes.reconfigure([
        completion(kind, () => latest().names),
        kind === "expression" ? [] : tintedCode,
        multiline ? [] : oneLine,
        // Given as text, it would add `aria-placeholder`, which a combobox may not have.
        placeholder ? showPlaceholder(() => exampleOf(placeholder)) : [],
      ]),
    });
  }, [kind, multiline, placeholder]);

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
    if (!text.eq(view.state.doc)) {
      view.dispatch({
        changes: { from: 0, to: view.state.doc.length, insert: text },
        annotations: [Transaction.remote.of(true), Transaction.addToHistory.of(false)],
      });
    }
    if (mistake === undefined) return;
    view.dispatch({ effects: setUnderline.of(mistake && underlined(text.toString(), mistake)) });
  }, [value, mistake]);

  return <div ref={host} className={styles.host} />;
}

function exampleOf(text: string): HTMLElement {
  return Object.assign(document.createElement("span"), { textContent: text });
}

function insert(view: EditorView, kind: TemplateKind, name: string, at?: Point): void {
  const dropped = at && view.posAtCoords(at, false);
  const { from, to } =
    dropped === undefined ? view.state.selection.main : { from: dropped, to: dropped };
  const text = reference(kind, view.state.sliceDoc(0, from), name);
  view.dispatch({
    changes: { from, to, insert: text },
    selection: { anchor: from + text.length },
    scrollIntoView: true,
  });
  view.focus();
}
