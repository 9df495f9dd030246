import type { ReactElement } from "react";
import type { StepReport } from "../../api/generated";
import { CodeBlock } from "../../components/CodeBlock";
import { Time } from "../../components/Time";
import { cellsOf } from "./record";
import styles from "./StepTimeline.module.css";

/** Their result is the path that the timeline shows already, and whether they skipped it. */
const FILE_STEPS = ["copy", "move", "rename", "create", "write"];

/** What a step answered: in words where it is one plain fact, else as it came. */
export function StepResult({ step }: { step: StepReport }): ReactElement | null {
  const { type, result, lines } = step;
  if (result === null) return null;
  if (type === "if") {
    // Each line has an answer of its own, and the steps below give the counts.
    if (lines !== null) return null;
    return <p className={styles.path}>The condition was {result}.</p>;
  }
  const until = type === "delay" && cellsOf(result).get("until");
  if (until) {
    return (
      <p className={styles.path}>
        Until <Time at={until} format="exact" />
      </p>
    );
  }
  const text = type === "notify" && cellsOf(result).get("text");
  if (text) return <p className={styles.path}>“{text}”</p>;
  const skipped = FILE_STEPS.includes(type) && cellsOf(result).get("skipped");
  if (skipped === "false") return null;
  if (skipped && lines === null) return <p className={styles.path}>Skipped.</p>;
  return (
    <>
      <CodeBlock label="Result">{result}</CodeBlock>
      {lines !== null && lines.total > 1 && <p className="caption">The result of one line.</p>}
    </>
  );
}
