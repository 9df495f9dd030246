import type { ReactElement } from "react";
import { Field, Select } from "../../../components/Form";
import { isFields } from "../draft/adopt";
import { useField, Within } from "../forms/scope";
import { Reading } from "./Reading";

const MODES = {
  none: "Do not read it",
  per_line: "Run the steps for each line",
  whole: "Run the steps once, with all lines",
};
const NO_LINES = { batch: undefined, concurrency: undefined, interval: undefined };

/** Whether and how a trigger's file becomes records. */
export function TriggerReading(): ReactElement {
  const { value, set } = useField("read");
  const options = isFields(value) ? value : {};
  // Batches are lines, whatever the mode says.
  const isByLine = options.mode === "per_line" || options.batch != null;
  const mode = value === undefined ? "none" : isByLine ? "per_line" : "whole";

  function change(next: keyof typeof MODES): void {
    const read = { ...options, mode: next, ...(next === "whole" && NO_LINES) };
    set(next === "none" ? undefined : read);
  }

  return (
    <>
      <Field label="The file’s content">
        {(control) => <Select {...control} options={MODES} value={mode} onChange={change} />}
      </Field>
      {mode !== "none" && (
        <Within name="read">
          <Reading handing={mode} />
        </Within>
      )}
    </>
  );
}
