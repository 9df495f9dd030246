import type { ReactElement, ReactNode } from "react";
import styles from "./Screen.module.css";

type Props = { title: string; tabs?: ReactNode; tools?: ReactNode; children: ReactNode };

export function Screen({ title, tabs, tools, children }: Props): ReactElement {
  return (
    <main className={styles.screen}>
      <header className={styles.header}>
        {title !== "" && <h1>{title}</h1>}
        {tabs && <div className={styles.tabs}>{tabs}</div>}
        {tools}
      </header>
      <div className={styles.body}>{children}</div>
    </main>
  );
}
