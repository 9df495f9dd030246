import { CircleAlert } from "lucide-react";
import { Fragment, type ReactElement, type ReactNode } from "react";
import type { PreviewRow } from "../../../api/generated";
import { Message } from "../../../components/Message";
import styles from "./Grid.module.css";

export type GridColumn = { heading: ReactNode; isDropped?: boolean };

type Props = { label: string; columns: GridColumn[]; rows: PreviewRow[] };

/** Records under the file's own line numbers, each with its problem below it. */
export function Grid({ label, columns, rows }: Props): ReactElement {
  const hasLines = rows.every(({ line }) => line !== null);
  return (
    <div className={styles.grid} role="group" aria-label={label} tabIndex={0}>
      <table>
        <thead>
          <tr>
            <th scope="col">{hasLines ? "Line" : "No."}</th>
            {columns.map(({ heading }, index) => (
              <th key={index} scope="col">
                {heading}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map(({ number, line, cells, problem }) => (
            <Fragment key={number}>
              <tr data-failed={problem !== null}>
                <th scope="row">{line ?? number}</th>
                {cells.map((cell, index) => (
                  <td
                    key={index}
                    title={cell ?? undefined}
                    data-dropped={columns[index]?.isDropped}
                  >
                    {cell}
                  </td>
                ))}
              </tr>
              {problem !== null && (
                <tr data-failed>
                  <td colSpan={columns.length + 1} className={styles.problem}>
                    <p>
                      <CircleAlert />
                      <Message text={problem} />
                    </p>
                  </td>
                </tr>
              )}
            </Fragment>
          ))}
        </tbody>
      </table>
    </div>
  );
}
