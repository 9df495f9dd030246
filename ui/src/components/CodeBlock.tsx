import type { ReactElement } from "react";
import styles from "./CodeBlock.module.css";

type Props = { label: string; children: string };

/** Text shown exactly as given. It takes focus so that the keyboard can scroll it. */
export function CodeBlock({ label, children }: Props): ReactElement {
  return (
    <pre className={styles.block} role="group" aria-label={label} tabIndex={0}>
      {children}
    </pre>
  );
}
