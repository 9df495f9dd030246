import type { ReactElement } from "react";
import type { FailedLine } from "../../api/generated";
import { formatNumber } from "../../lib/text";
import styles from "./FailedLines.module.css";

type Props = { lines: FailedLine[]; total: number };

export function FailedLines({ lines, total }: Props): ReactElement {
  return (
    <>
      {total > lines.length && (
        <p className="caption">
          The first {lines.length} of {formatNumber(total)} are shown.
        </p>
      )}
      <table className={styles.table} aria-label="Failed lines">
        <thead>
          <tr>
            <th scope="col">Line</th>
            <th scope="col">Error</th>
            <th scope="col">Record</th>
          </tr>
        </thead>
        <tbody>
          {lines.map(({ line, error, record }) => (
            <tr key={line}>
              <td>{formatNumber(line)}</td>
              <td>{error}</td>
              <td>
                <code className="muted">{record}</code>
              </td>
            </tr>
          ))}
        </tbody>
      </table>
    </>
  );
}
