import { Compartment } from "@codemirror/state";
import { useEffectEvent, useLayoutEffect, type ReactElement } from "react";
import type { Completion } from "../../api/generated";
import styles from "../template/TemplateField.module.css";
import { useCodeMirror, type EditorProps } from "../template/useCodeMirror";
import { markLine, scriptLanguage } from "./language";
import { inJavaScript } from "./names";

type Props = EditorProps & {
  names: Completion[];
  /** The line with a syntax mistake. Undefined while `value` is still being checked. */
  mistaken: number | null | undefined;
};

const language = new Compartment();

/** The text of a script field. Import it lazily: it is large. */
export default function ScriptEditor(props: Props): ReactElement {
  const { value, mistaken } = props;
  const names = useEffectEvent(() => props.names);
  const extensions = language.of([]);
  const [host, editor] = useCodeMirror({ ...props, extensions, spell: inJavaScript });

  useLayoutEffect(() => {
    editor.current?.dispatch({ effects: language.reconfigure(scriptLanguage(() => names())) });
  }, [editor]);

  useLayoutEffect(() => {
    if (mistaken !== undefined) editor.current?.dispatch({ effects: markLine.of(mistaken) });
  }, [editor, value, mistaken]);

  return <div ref={host} className={styles.host} />;
}
