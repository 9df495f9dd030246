import { Fragment, type ReactElement, type ReactNode } from "react";
import { Rare } from "./fields";
import { useScope } from "./scope";

/** Fields by name. One without `formats` applies to all. */
export type FieldTable<Format> = Record<string, { formats?: Format[]; field: ReactNode }>;

type Props<Format> = {
  table: FieldTable<Format>;
  /** While it is unknown, every field may apply. */
  format: Format | undefined;
  /** Folds the fields away under this title, unless one is set. */
  fold?: string;
};

/** The fields that apply to a format. One that is set always shows, or it could not be cleared. */
export function Applicable<Format>({ table, format, fold }: Props<Format>): ReactElement | null {
  const { values } = useScope();
  const isSet = (name: string): boolean => values[name] !== undefined;
  const shown = Object.entries(table).filter(
    ([name, { formats }]) =>
      format === undefined || formats?.includes(format) !== false || isSet(name),
  );
  if (shown.length === 0) return null;
  const fields = shown.map(([name, { field }]) => <Fragment key={name}>{field}</Fragment>);
  if (fold === undefined) return <>{fields}</>;
  return (
    <Rare title={fold} names={shown.map(([name]) => name)}>
      {fields}
    </Rare>
  );
}
