import { Compartment, type Extension } from "@codemirror/state";
import { EditorView, keymap, placeholder as showPlaceholder } from "@codemirror/view";
import { useEffectEvent, useLayoutEffect, type ReactElement } from "react";
import type { Completion, Mistake, TemplateKind } from "../../api/generated";
import { completion } from "./completion";
import { isExpression, reference, underlined } from "./editing";
import { setUnderline, tintedCode, underline } from "./marks";
import styles from "./TemplateField.module.css";
import { useCodeMirror, type EditorProps } from "./useCodeMirror";

type Props = EditorProps & {
  kind: TemplateKind;
  multiline: boolean;
  placeholder: string;
  names: Completion[];
  /** Undefined while `value` is still being checked. */
  mistake: Mistake | null | undefined;
};

/** The extensions that follow the props. */
const modes = new Compartment();

const oneLine: Extension = [
  keymap.of([{ key: "Enter", run: () => true, shift: () => true }]),
  EditorView.clipboardInputFilter.of((text) =>
    text.replace(/[\r\n]+$/, "").replace(/[\r\n]+/g, " "),
  ),
];

/** The text of a template field. Import it lazily: it is large. */
export default function Editor(props: Props): ReactElement {
  const { value, kind, multiline, placeholder, mistake } = props;
  const latest = useEffectEvent(() => props);
  const [host, editor] = useCodeMirror({
    ...props,
    extensions: [modes.of([]), underline],
    spell: (name, before) => reference(kind, before, name),
  });

  useLayoutEffect(() => {
    editor.current?.dispatch({
      effects: modes.reconfigure([
        completion(kind, () => latest().names),
        isExpression(kind) ? [] : tintedCode,
        multiline ? [] : oneLine,
        // Given as text, it would add `aria-placeholder`, which a combobox may not have.
        placeholder ? showPlaceholder(() => exampleOf(placeholder)) : [],
      ]),
    });
  }, [editor, kind, multiline, placeholder]);

  useLayoutEffect(() => {
    const view = editor.current;
    if (!view || mistake === undefined) return;
    const range = mistake && underlined(view.state.doc.toString(), mistake);
    view.dispatch({ effects: setUnderline.of(range) });
  }, [editor, value, mistake]);

  return <div ref={host} className={styles.host} />;
}

function exampleOf(text: string): HTMLElement {
  return Object.assign(document.createElement("span"), { textContent: text });
}
