import type { ReactElement, ReactNode } from "react";
import styles from "./Forms.module.css";

type Props = {
  verb: string;
  /** The label of the field. */
  subject: string;
  onClick: () => void;
  children: ReactNode;
};

/** A field with a small button across from its label. */
export function WithAction({ verb, subject, onClick, children }: Props): ReactElement {
  return (
    <div className={styles.withAction}>
      {children}
      <button type="button" aria-label={`${verb}: ${subject}`} onClick={onClick}>
        {verb}
      </button>
    </div>
  );
}
