import type { ReactElement, ReactNode } from "react";
import styles from "./Table.module.css";

/** A column with no width takes what is left. */
export type Column = { title: string; width?: number | string; hideTitle?: boolean };

type Props = { label: string; columns: Column[]; dense?: boolean; children: ReactNode };

/** A screen's list. Its children are rows, whose cells hold one line each. */
export function Table({ label, columns, dense, children }: Props): ReactElement {
  return (
    <table className={styles.table} aria-label={label} data-dense={dense}>
      <thead>
        <tr>
          {columns.map(({ title, width, hideTitle }) => (
            <th key={title} scope="col" style={{ width }}>
              <span className={hideTitle ? "visually-hidden" : undefined}>{title}</span>
            </th>
          ))}
        </tr>
      </thead>
      <tbody>{children}</tbody>
    </table>
  );
}

/** A cell of several things side by side. */
export function Cell({ end, children }: { end?: boolean; children: ReactNode }): ReactElement {
  return (
    <td>
      <div className={styles.cell} data-end={end}>
        {children}
      </div>
    </td>
  );
}

/** A cell of text that may not fit, and is whole on hover. */
export function TextCell({ text, code }: { text: string; code?: boolean }): ReactElement {
  return (
    <td className="muted" title={text}>
      {code ? <code>{text}</code> : text}
    </td>
  );
}
