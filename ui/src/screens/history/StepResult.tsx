import type { ReactElement } from "react";
import type { StepReport } from "../../api/generated";
import { CodeBlock } from "../../components/CodeBlock";
import { Time } from "../../components/Time";
import { counted } from "../../lib/text";
import { cellsOf } from "./record";
import { tell, type Told } from "./results";
import styles from "./StepTimeline.module.css";

/** Their result is the path that the timeline shows already, and whether they skipped it. */
const FILE_STEPS = [
  "copy",
  "move",
  "rename",
  "create",
  "write",
  "convert",
  "zip",
  "pgp_encrypt",
  "pgp_decrypt",
];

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
  const told = tell(type, result);
  if (told) return <InWords {...told} />;
  if (type === "read") return <InWords words="What it read" more={result} />;
  const skipped = FILE_STEPS.includes(type) && cellsOf(result).get("skipped");
  const records = type === "convert" && lines === null && cellsOf(result).get("records");
  if (records && skipped !== "true") return <Converted records={Number(records)} result={result} />;
  if (skipped === "false") return null;
  if (skipped && lines === null) return <p className={styles.path}>Skipped.</p>;
  return (
    <>
      <CodeBlock label="Result">{result}</CodeBlock>
      {lines !== null && lines.total > 1 && <p className="caption">The result of one line.</p>}
    </>
  );
}

/** A conversion that splits its records has a list of paths. */
function Converted({ records, result }: { records: number; result: string }): ReactElement {
  const paths = JSON.parse(cellsOf(result).get("paths") ?? "null") as string[] | null;
  const wrote = `Wrote ${counted(records, "record")}`;
  if (paths === null) return <InWords words={`${wrote}.`} />;
  return <InWords words={`${wrote} to ${counted(paths.length, "file")}`} more={paths.join("\n")} />;
}

function InWords({ words, more }: Told): ReactElement {
  if (!more) return <p className={styles.path}>{words}</p>;
  return (
    <details>
      <summary className="caption">{words}</summary>
      <CodeBlock label={words}>{more}</CodeBlock>
    </details>
  );
}
