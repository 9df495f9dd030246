import * as Toolbar from "@radix-ui/react-toolbar";
import type { ReactElement } from "react";
import type { TemplateContext } from "../../api/generated";
import { useCheck } from "../../api/useCheck";
import styles from "./ColumnChips.module.css";
import { insertVariable } from "./insertion";

/** The sample's columns. A click writes one into the template field that was focused last. */
export function ColumnChips({ context }: { context: TemplateContext }): ReactElement | null {
  const { answer } = useCheck("list_completions", { context });
  const columns = answer?.filter(({ kind }) => kind === "column") ?? [];
  if (columns.length === 0) return null;
  return (
    <Toolbar.Root className={styles.chips} aria-label="Insert a column">
      {columns.map(({ label, detail }) => (
        <Toolbar.Button
          key={label}
          className="truncate"
          title={detail}
          onClick={() => insertVariable(label)}
        >
          {label.replace(/^data\.(content\.)?/, "").replaceAll("`", "")}
        </Toolbar.Button>
      ))}
    </Toolbar.Root>
  );
}
