import type { ReactElement } from "react";
import styles from "./Progress.module.css";

export function TransferBar({ label, percent }: { label: string; percent: number }): ReactElement {
  return (
    <div className={styles.bar} role="progressbar" aria-label={label} aria-valuenow={percent}>
      <span className={styles.moved} style={{ width: `${percent}%` }} />
    </div>
  );
}
