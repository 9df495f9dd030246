import { memo, type ReactElement } from "react";
import type { FailedLine } from "../../api/generated";
import { formatNumber } from "../../lib/text";
import styles from "./FailedLineGrid.module.css";
import part from "./Part.module.css";
import { cellsOf } from "./record";

type Props = { lines: FailedLine[] };

export const FailedLineGrid = memo(function FailedLineGrid({ lines }: Props): ReactElement {
  const rows = lines.map((line) => ({ ...line, cells: cellsOf(line.record) }));
  const columns = [...new Set(rows.flatMap(({ cells }) => [...cells.keys()]))];
  return (
    <div className={part.well} role="group" aria-label="Grid of failed lines" tabIndex={0}>
      <table className={styles.table} aria-label="Failed lines">
        <thead>
          <tr>
            {["Line", "Error", ...columns].map((name, index) => (
              <th key={index} scope="col">
                {name || "(no name)"}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map(({ line, error, cells }) => (
            <tr key={line}>
              <td className="muted">{formatNumber(line)}</td>
              <td className={styles.error}>{error}</td>
              {columns.map((column) => (
                <td key={column} title={cells.get(column)}>
                  <code className={styles.cell}>{cells.get(column)}</code>
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
});
