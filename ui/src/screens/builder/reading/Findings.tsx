import type { ReactElement } from "react";
import type { Detected, Preview } from "../../../api/generated";
import { Callout } from "../../../components/Callout";
import { Message } from "../../../components/Message";
import { counted } from "../../../lib/text";
import { DELIMITERS, FORMATS } from "./options";
import styles from "./Reading.module.css";
import type { Previewing } from "./usePreview";

type Fact = string | false | null | undefined;

function factsOf({ format, delimiter, encoding, header_line, sheet }: Detected): Fact[] {
  return [
    format && FORMATS[format],
    delimiter && `${DELIMITERS[delimiter] ?? `“${delimiter}”`} as separator`,
    encoding?.toUpperCase(),
    sheet !== null && `Sheet “${sheet}”`,
    header_line !== null && `Header on line ${header_line}`,
  ];
}

function countsOf({ count, is_whole, rows }: Preview): Fact[] {
  const failed = rows.filter(({ problem }) => problem !== null).length;
  return [
    `${counted(count, "record")}${is_whole ? "" : " in the start of the file"}`,
    failed > 0 && `${counted(failed, "problem")}${failed < 100 ? "" : " or more"}`,
  ];
}

/** What was detected in a file, how many records it gives, and why it would fail. */
export function Findings({ preview, problem }: Previewing): ReactElement {
  const facts = preview?.detected.format
    ? [...factsOf(preview.detected), ...countsOf(preview)]
    : [];
  return (
    <>
      {facts.length > 0 && (
        <output className={styles.facts} aria-label="Detected">
          {facts.map((fact) => fact && <span key={fact}>{fact}</span>)}
        </output>
      )}
      {problem !== undefined && (
        <Callout tone="danger">
          <Message text={problem} />
        </Callout>
      )}
    </>
  );
}
