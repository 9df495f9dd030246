import { CornerDownRight, TriangleAlert } from "lucide-react";
import { lazy, Suspense, type ReactElement } from "react";
import type { TemplateContext, TemplateKind, Tried } from "../../api/generated";
import { useCheck } from "../../api/useCheck";
import { Field } from "../Form";
import { Message } from "../Message";
import styles from "./TemplateField.module.css";

const Editor = lazy(() => import("./Editor"));

type Props = {
  label: string;
  value: string;
  onChange: (value: string) => void;
  kind: TemplateKind;
  /** The draft, step and sample that the text is checked and tried against. */
  context: TemplateContext;
  multiline?: boolean;
  placeholder?: string;
  autoFocus?: boolean;
  /** A refusal from saving. The field finds the text's own mistakes by itself. */
  error?: string;
};

/** Text with `{{ }}`, or bare JSONata: completed, checked and tried as it is typed. */
export function TemplateField(props: Props): ReactElement {
  const { label, value, onChange, kind, context, error } = props;
  const { multiline = false, placeholder = "", autoFocus = false } = props;
  const check = useCheck("try_template", { text: value, kind, context });
  const names = useCheck("list_completions", { context });
  // An empty field is not wrong yet. Saving says so, if it must be filled.
  const trial = value === "" || check.error ? null : check.answer;
  const failure = check.error?.message;
  const mistake = trial?.mistake ?? null;

  return (
    <Field label={label} error={mistake?.message ?? error}>
      {(control) => (
        <>
          <div
            className={styles.box}
            data-multiline={multiline}
            data-invalid={control["aria-invalid"]}
          >
            <Suspense fallback={<span className={styles.standIn}>{value}</span>}>
              <Editor
                {...{ control, label, value, onChange, kind, multiline, placeholder, autoFocus }}
                names={names.answer ?? []}
                mistake={check.current ? mistake : undefined}
              />
            </Suspense>
          </div>
          {/* A page is known only in a real run. */}
          <Outcome label={label} trial={kind === "page" ? null : trial} failure={failure} />
        </>
      )}
    </Field>
  );
}

type OutcomeProps = { label: string; trial: Tried | null; failure?: string };

function Outcome({ label, trial, failure }: OutcomeProps): ReactElement {
  const warning = failure ?? trial?.failure ?? null;
  const result = trial?.result ?? null;
  return (
    <output className={styles.outcome} aria-label={`Result of ${label}`}>
      {warning !== null && (
        <span className={styles.warning}>
          <TriangleAlert />
          <Message text={warning} />
        </span>
      )}
      {result !== null && (
        <span>
          <CornerDownRight />
          {result === "" ? "Empty text" : <code>{result}</code>}
        </span>
      )}
    </output>
  );
}
