import * as Toolbar from "@radix-ui/react-toolbar";
import type { ReactElement } from "react";
import type { TemplateContext } from "../../api/generated";
import { useCheck } from "../../api/useCheck";
import { ColumnChip } from "./ColumnChip";
import styles from "./ColumnChips.module.css";

/** The sample's columns. Drag one into a template field, or click it for the last one focused. */
export function ColumnChips({ context }: { context: TemplateContext }): ReactElement | null {
  const { answer } = useCheck("list_completions", { context });
  const columns = answer?.filter(({ kind }) => kind === "column") ?? [];
  if (columns.length === 0) return null;
  return (
    <Toolbar.Root className={styles.chips} aria-label="Insert a column">
      {columns.map((column) => (
        <ColumnChip key={column.label} column={column} />
      ))}
    </Toolbar.Root>
  );
}
