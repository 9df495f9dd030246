import type { ReactElement, ReactNode } from "react";
import { Field, Row, Select } from "../../../components/Form";
import { isFields } from "../draft/adopt";
import { Choice, Count, More, Text, Toggle, Words } from "./fields";
import { useField, Within } from "./scope";

const MODES = {
  none: "Do not read it",
  per_line: "Run the steps for each line",
  whole: "Run the steps once, with all lines",
};
const DELIMITERS = { "": "Detect", ",": "Comma", ";": "Semicolon", "\t": "Tab", "|": "Pipe" };
const OPTIONS = [
  "format",
  "delimiter",
  "encoding",
  "skip_lines",
  "skip_last",
  "headers",
  "concurrency",
];

/** Whether and how a file becomes records, beside what that makes of the sample. */
export function ReadFields({ preview }: { preview: ReactNode }): ReactElement {
  const { value, set } = useField("read");
  const options = isFields(value) ? value : {};
  const mode = value === undefined ? "none" : options.mode === "per_line" ? "per_line" : "whole";

  function change(next: keyof typeof MODES): void {
    const concurrency = next === "per_line" ? options.concurrency : undefined;
    set(next === "none" ? undefined : { ...options, mode: next, concurrency });
  }

  return (
    <>
      <Field label="The file’s content">
        {(control) => <Select {...control} options={MODES} value={mode} onChange={change} />}
      </Field>
      {mode !== "none" && (
        <Within name="read">
          {preview}
          <More title="Read options" names={OPTIONS}>
            <Row>
              <Choice name="delimiter" label="Separator" options={DELIMITERS} />
              <Text name="encoding" label="Encoding" placeholder="Detect" />
            </Row>
            <Row>
              <Count name="skip_lines" label="Skip first lines" placeholder="Detect" />
              <Count name="skip_last" label="Skip last rows" placeholder="0" />
            </Row>
            <Toggle name="header_row" label="The first row names the columns" unset />
            <Words name="headers" label="Column names" placeholder="The file’s own" />
            <Toggle name="trim" label="Trim spaces around column names" unset />
            <Toggle name="skip_empty_lines" label="Skip empty lines" unset />
            <Choice
              name="format"
              label="Format"
              options={{ "": "By its extension", csv: "CSV", json: "JSON" }}
            />
            {mode === "per_line" && (
              <Count name="concurrency" label="Lines at once" placeholder="1, in file order" />
            )}
          </More>
        </Within>
      )}
    </>
  );
}
