import type { ReactElement } from "react";
import type { DryReport } from "../../../api/generated";
import { Callout } from "../../../components/Callout";
import { counted } from "../../../lib/text";
import { isFields, textOf } from "../draft/adopt";
import styles from "./Sample.module.css";
import type { Sampling } from "./useSample";

const MOST_ROWS = 5;

function firstRows({ lines, passes }: DryReport): unknown[] {
  const data = passes
    .slice(0, MOST_ROWS)
    .map(({ sample }): unknown => JSON.parse(sample.data ?? "{}"));
  if (lines !== null) return data;
  const content = isFields(data[0]) ? data[0].content : undefined;
  if (content === undefined) return [];
  return Array.isArray(content) ? content.slice(0, MOST_ROWS) : [content];
}

/** JSON has no header row, so its columns are the fields of its records. */
function columnsOf({ columns }: DryReport, rows: unknown[]): string[] {
  return columns.length > 0 ? columns : [...new Set(rows.filter(isFields).flatMap(Object.keys))];
}

/** The sample's first rows as the read options make them, or why it cannot be read. */
export function SampleGrid({
  sampling: { report, problem },
}: {
  sampling: Sampling;
}): ReactElement {
  if (problem !== undefined) return <Callout tone="danger">{problem}</Callout>;
  if (!report) return <p className="caption">Choose a sample below to see its rows.</p>;
  const { lines } = report;
  const rows = firstRows(report);
  const columns = columnsOf(report, rows);
  if (columns.length === 0) return <p className="caption">The sample has no columns.</p>;
  return (
    <div>
      <div className={styles.grid} role="group" aria-label="The sample’s first rows" tabIndex={0}>
        <table>
          <thead>
            <tr>
              {columns.map((column) => (
                <th key={column}>{column}</th>
              ))}
            </tr>
          </thead>
          <tbody>
            {rows.map((row, index) => (
              <tr key={index}>
                {columns.map((column) => (
                  <td key={column}>{isFields(row) && textOf(row[column])}</td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      <p className="caption">
        {counted(columns.length, "column")}
        {lines !== null && `, ${counted(lines, "line")}`}
      </p>
    </div>
  );
}
