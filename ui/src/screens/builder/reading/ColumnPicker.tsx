import { useState, type ReactElement } from "react";
import type { Preview } from "../../../api/generated";
import { Checkbox, Select } from "../../../components/Form";
import { isFields, textOf } from "../draft/adopt";
import { withField, type Fields } from "../draft/tree";
import { useScope } from "../forms/scope";
import { keptAs, overlaid, withColumn } from "./columns";
import { Grid, type GridColumn } from "./Grid";
import { COLUMN_TYPES } from "./options";
import styles from "./Reading.module.css";

type Props = { written: Preview; typed: Preview };

/** The grid of every column of the file, whose headers choose `columns`. */
export function ColumnPicker({ written, typed }: Props): ReactElement {
  const { values, set } = useScope();
  const columns = isFields(values.columns) ? values.columns : {};
  const headers = written.columns;
  const [onlyFailed, setOnlyFailed] = useState(false);
  const rows = overlaid(written, typed, columns);
  const failed = rows.filter(({ problem }) => problem !== null);
  const keepsAll = Object.keys(columns).length === 0;

  function columnOf(header: string): GridColumn {
    const name = keptAs(columns, headers, header);
    const change = (next: Fields): void =>
      set("columns", Object.keys(next).length > 0 ? next : undefined, header);
    const toggle = (): void =>
      change(
        name === undefined
          ? withColumn(columns, headers, header)
          : withField(columns, name, undefined),
      );
    const heading = (
      <div className={styles.header}>
        <Checkbox label={header} checked={name !== undefined} onChange={toggle} />
        {name !== undefined && (
          <Select<string>
            aria-label={`Type of ${header}`}
            options={COLUMN_TYPES}
            value={textOf(columns[name])}
            onChange={(type) => change(withField(columns, name, type))}
          />
        )}
      </div>
    );
    return { heading, isDropped: !keepsAll && name === undefined };
  }

  return (
    <>
      <Grid
        label="The sample’s rows"
        columns={headers.map(columnOf)}
        rows={onlyFailed && failed.length > 0 ? failed : rows}
      />
      {failed.length > 0 && (
        <Checkbox label="Only rows with a problem" checked={onlyFailed} onChange={setOnlyFailed} />
      )}
      <p className="caption">
        {keepsAll
          ? "Every column is kept as it is. Tick columns to keep only those, and to give each a type."
          : "Only the ticked columns are kept. A file that lacks one fails."}
      </p>
    </>
  );
}
