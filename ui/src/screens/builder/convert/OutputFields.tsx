import type { ReactElement } from "react";
import type { OutputFormat } from "../../../api/generated";
import { textOf } from "../draft/adopt";
import { Applicable, type FieldTable } from "../forms/Applicable";
import { Choice, Text, Toggle } from "../forms/fields";
import { useScope, Within } from "../forms/scope";
import { Separator } from "../reading/Separator";

/** By `format`, or by the extension of `to`. */
const FORMATS: Partial<Record<string, OutputFormat>> = {
  csv: "csv",
  tsv: "csv",
  txt: "csv",
  json: "json",
  jsonl: "jsonl",
  ndjson: "jsonl",
  xml: "xml",
  xlsx: "xlsx",
};
const TEXTS: OutputFormat[] = ["csv", "json", "jsonl", "xml"];
const QUOTES = { needed: "Where needed", always: "Always", never: "Never" };
const LINE_ENDS = { "": "Usual for the format", crlf: "Windows (CRLF)", lf: "Unix (LF)" };

const guard = (
  <Toggle name="guard_formulas" label="Keep spreadsheets from running formulas" unset />
);

const OUTPUT: FieldTable<OutputFormat> = {
  delimiter: { formats: ["csv"], field: <Separator unset="Comma, or tab in a .tsv" /> },
  decimal: {
    formats: ["csv"],
    field: (
      <Choice name="decimal" label="Decimal mark" options={{ point: "Point", comma: "Comma" }} />
    ),
  },
  sheet: { formats: ["xlsx"], field: <Text name="sheet" label="Sheet" placeholder="Sheet1" /> },
  header: {
    formats: ["csv", "xlsx"],
    field: <Toggle name="header" label="Start with the column names" unset />,
  },
  root: {
    formats: ["xml"],
    field: <Text name="root" label="Element around all records" placeholder="records" code />,
  },
  record: {
    formats: ["xml"],
    field: <Text name="record" label="Element of each record" placeholder="record" code />,
  },
  encoding: {
    formats: TEXTS,
    field: <Text name="encoding" label="Encoding" placeholder="UTF-8" />,
  },
  bom: { formats: TEXTS, field: <Toggle name="bom" label="Mark it as UTF-8 for Excel (BOM)" /> },
  line_end: {
    formats: ["csv", "json", "jsonl"],
    field: <Choice name="line_end" label="Line ends" options={LINE_ENDS} />,
  },
  quote: { formats: ["csv"], field: <Choice name="quote" label="Quotes" options={QUOTES} /> },
  guard_formulas: { formats: ["csv"], field: guard },
};

/** How the file is spelt, as far as that applies to its format. */
export function OutputFields(): ReactElement {
  const { values } = useScope();
  const extension = textOf(values.to).split(".").at(-1)?.toLowerCase();
  const format = FORMATS[textOf(values.format) || (extension ?? "")];
  return (
    <>
      <Within name="output">
        <Applicable format={format} table={OUTPUT} fold="Output options" />
      </Within>
      {/* YAML may switch it off beside `output` too, which overrules the one inside. */}
      {values.guard_formulas === false && guard}
    </>
  );
}
