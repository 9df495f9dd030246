import type { ReactElement, ReactNode } from "react";
import styles from "./AutomationRow.module.css";

type Props = {
  name: string;
  hint?: string;
  badges: ReactNode;
  caption: string;
  onOpen: () => void;
};

/** A row's name. Its button stretches over the row, beneath the other controls. */
export function RowTitle({ name, hint, badges, caption, onOpen }: Props): ReactElement {
  return (
    <div className={styles.identity}>
      <div className={styles.title}>
        <h2 className="truncate" title={hint || name}>
          <button
            type="button"
            className={styles.open}
            aria-label={`Open ${name}`}
            onClick={onOpen}
          >
            {name}
          </button>
        </h2>
        {badges}
      </div>
      <p className="caption">{caption}</p>
    </div>
  );
}
