import type { ReactElement, ReactNode } from "react";
import { FieldError } from "../../components/Form";
import styles from "./Settings.module.css";

type Props = {
  label: string;
  help: string;
  error?: string;
  errorId?: string;
  /** For a control that holds a name or an address. */
  wide?: boolean;
  children: ReactNode;
};

/** A name and what it means, with its control at the end of the line. */
export function Setting({ label, help, error, errorId, wide, children }: Props): ReactElement {
  return (
    <div className={styles.setting}>
      <div>
        <h3>{label}</h3>
        <p className="caption">{help}</p>
        <FieldError id={errorId} error={error} />
      </div>
      <div className={styles.control} data-wide={wide}>
        {children}
      </div>
    </div>
  );
}

export function Group({ title, children }: { title: string; children: ReactNode }): ReactElement {
  return (
    <section className={styles.group}>
      <h2>{title}</h2>
      <div>{children}</div>
    </section>
  );
}
