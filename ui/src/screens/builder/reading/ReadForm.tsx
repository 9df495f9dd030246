import type { ReactElement } from "react";
import type { Detected, Format } from "../../../api/generated";
import { Input, numberOrText, Select } from "../../../components/Form";
import { textOf } from "../draft/adopt";
import { Applicable, type FieldTable } from "../forms/Applicable";
import { Choice, Count, Duration, OneOf, Optional, Text, Toggle, Words } from "../forms/fields";
import { NamedValues } from "../forms/NamedValues";
import { useScope } from "../forms/scope";
import { COLUMN_TYPES, DECIMALS, FORMATS, ORDERS } from "./options";
import { Separator } from "./Separator";

const HEADED: Format[] = ["csv", "xls"];
const TABLES: Format[] = [...HEADED, "fixed"];
const RECORDS: Format[] = [...TABLES, "json", "xml"];
const TEXTS: Format[] = ["csv", "fixed", "json", "xml", "raw"];

const widths = (
  <NamedValues name="widths" label="Widths, in characters" noun="field" blank={1}>
    {(value, set, row) => (
      <Input
        aria-label={`Width of ${row}`}
        inputMode="numeric"
        value={textOf(value)}
        onChange={(text) => set(numberOrText(text))}
      />
    )}
  </NamedValues>
);

const columns = (
  <NamedValues name="columns" label="Keep only these columns" noun="column" blank="text">
    {(value, set, row) => (
      <Select<string>
        aria-label={`Type of ${row}`}
        options={COLUMN_TYPES}
        value={textOf(value)}
        onChange={set}
      />
    )}
  </NamedValues>
);

function usual({ sheets, headers }: Partial<Detected>): FieldTable<Format> {
  return {
    delimiter: { formats: ["csv"], field: <Separator unset="Detect" /> },
    sheet: {
      formats: ["xls"],
      field: <OneOf name="sheet" label="Sheet" unset="The first visible one" choices={sheets} />,
    },
    extract: {
      formats: ["json", "xml"],
      field: <Text name="extract" label="Where the records are" placeholder="orders.order" code />,
    },
    header_row: {
      formats: HEADED,
      field: <Toggle name="header_row" label="The first row names the columns" unset />,
    },
    group_by: {
      formats: RECORDS,
      field: <OneOf name="group_by" label="Group rows by" unset="No column" choices={headers} />,
    },
  };
}

const SPELLING: FieldTable<Format> = {
  decimal: {
    field: <Choice name="decimal" label="Decimal mark" options={{ "": "Detect", ...DECIMALS }} />,
  },
  date_order: {
    field: <Choice name="date_order" label="Date order" options={{ "": "Detect", ...ORDERS }} />,
  },
};

const BATCH: FieldTable<Format> = {
  batch: {
    formats: RECORDS,
    field: <Count name="batch" label="Rows in a batch" placeholder="No batches" />,
  },
};

const PACE: FieldTable<Format> = {
  ...BATCH,
  concurrency: {
    field: <Count name="concurrency" label="Lines at once" placeholder="1, in file order" />,
  },
  interval: {
    field: (
      <Optional name="interval" label="Pause between lines" blank="1s">
        <Duration name="interval" label="Pause for" unset="1s" fine />
      </Optional>
    ),
  },
};

const RARE: FieldTable<Format> = {
  encoding: {
    formats: TEXTS,
    field: <Text name="encoding" label="Encoding" placeholder="Detect" />,
  },
  skip_lines: {
    formats: RECORDS,
    field: <Count name="skip_lines" label="Skip first lines" placeholder="Detect" />,
  },
  skip_last: {
    formats: TABLES,
    field: <Count name="skip_last" label="Skip last rows" placeholder="None" />,
  },
  headers: {
    formats: HEADED,
    field: <Words name="headers" label="Column names" placeholder="The file’s own" />,
  },
  trim: {
    formats: HEADED,
    field: <Toggle name="trim" label="Trim spaces around column names" unset />,
  },
  skip_empty_lines: {
    formats: [...TABLES, "raw"],
    field: <Toggle name="skip_empty_lines" label="Skip empty lines" unset />,
  },
  xml: {
    formats: ["xml"],
    field: (
      <Choice
        name="xml"
        label="Elements become"
        options={{ native: "Plain fields", detailed: "Name, attributes and children" }}
      />
    ),
  },
  lists: {
    formats: ["xml"],
    field: <Words name="lists" label="Elements that are always lists" placeholder="None" />,
  },
};

/** How the records are handed on: all at once, to the steps line by line, or to a conversion. */
export type Handing = "whole" | "per_line" | "stream";

type Props = { handing: Handing; format: Format | undefined; detected?: Detected };

/** The read options that apply to the format, the usual ones first. */
export function ReadForm({ handing, format, detected }: Props): ReactElement {
  const { values } = useScope();
  const isSpelt = [values.columns, values.decimal, values.date_order].some(Boolean);
  const typing = { columns: { formats: RECORDS, field: columns } };
  return (
    <>
      <Choice name="format" label="Format" options={{ "": "By its extension", ...FORMATS }} />
      {(values.format === "fixed" || values.widths !== undefined) && widths}
      <Applicable format={format} table={usual(detected ?? {})} />
      {isSpelt && <Applicable format={format} table={SPELLING} />}
      <Applicable format={format} table={typing} fold="Columns by name" />
      {handing === "per_line" && <Applicable format={format} table={PACE} fold="Line by line" />}
      <Applicable
        format={format}
        table={handing === "stream" ? { ...RARE, ...BATCH } : RARE}
        fold="More options"
      />
    </>
  );
}
