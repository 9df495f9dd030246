import { lazy, Suspense, type ReactElement } from "react";
import type { TemplateContext } from "../../api/generated";
import { useSnapshot } from "../../api/hooks";
import { useCheck } from "../../api/useCheck";
import { Field } from "../Form";
import styles from "../template/TemplateField.module.css";
import { scriptNames } from "./names";

const ScriptEditor = lazy(() => import("./ScriptEditor"));

type Props = {
  label: string;
  value: string;
  onChange: (value: string) => void;
  /** What its variables come from. */
  context: TemplateContext;
  /** For a dialog of its own. */
  tall?: boolean;
  autoFocus?: boolean;
  /** A refusal from saving. The field finds mistakes of syntax by itself. */
  error?: string;
};

/** JavaScript, completed and checked as it is typed. */
export function ScriptField({ context, tall, error, ...editing }: Props): ReactElement {
  const { label, value } = editing;
  const check = useCheck("check_script", { code: value });
  const own = useSnapshot("list_script_names", {}).data ?? [];
  const variables = useCheck("list_completions", { context }).answer ?? [];
  const mistake = check.answer;

  return (
    <Field
      label={label}
      hint="JavaScript. Its last value is the result. Ctrl+Space lists the names that it knows."
      error={mistake ? `Line ${mistake.line}: ${mistake.message}` : error}
    >
      {(control) => (
        <div
          className={styles.box}
          data-script={tall ? "tall" : "short"}
          data-invalid={control["aria-invalid"]}
        >
          <Suspense fallback={<span className={styles.standIn}>{value}</span>}>
            <ScriptEditor
              {...editing}
              control={control}
              names={scriptNames(own, variables)}
              mistaken={check.current ? (mistake?.line ?? null) : undefined}
            />
          </Suspense>
        </div>
      )}
    </Field>
  );
}
