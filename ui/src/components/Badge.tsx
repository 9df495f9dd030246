import type { ReactElement, ReactNode } from "react";
import type { Tone } from "../design/tone";
import styles from "./Badge.module.css";

type Props = { tone?: Tone; children: ReactNode };

export function Badge({ tone = "neutral", children }: Props): ReactElement {
  return (
    <span className={styles.badge} data-tone={tone}>
      {children}
    </span>
  );
}
