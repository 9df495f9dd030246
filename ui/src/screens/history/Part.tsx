import type { ReactElement, ReactNode } from "react";
import styles from "./Part.module.css";

type Props = { title: string; tools?: ReactNode; children: ReactNode };

/** A section of a run's report. */
export function Part({ title, tools, children }: Props): ReactElement {
  return (
    <div className={styles.part}>
      <div className={styles.heading}>
        <h3>{title}</h3>
        {tools}
      </div>
      {children}
    </div>
  );
}
