import { useState, type ReactElement } from "react";
import { Field, Input, Row, Select } from "../../../components/Form";
import { useText } from "../forms/fields";
import { DELIMITERS } from "./options";

const OTHER = "other";

/** The `delimiter` of a CSV file. `unset` says what happens without one. */
export function Separator({ unset }: { unset: string }): ReactElement {
  const label = "Separator";
  const { value, onChange, error } = useText({ name: "delimiter", label });
  const options = { "": unset, ...DELIMITERS };
  const listed = value === "\t" ? "\\t" : value;
  // What was typed under Other stays there, even while it is nothing or one of the list.
  const [typed, setTyped] = useState<string>();
  const isOther = typed === value || !Object.hasOwn(options, listed);

  function change(text: string, asOther: boolean): void {
    setTyped(asOther ? text : undefined);
    onChange(text);
  }

  return (
    <Field {...{ label, error }}>
      {(control) => (
        <Row>
          <Select<string>
            {...control}
            options={{ ...options, [OTHER]: "Other" }}
            value={isOther ? OTHER : listed}
            onChange={(next) => (next === OTHER ? change("", true) : change(next, false))}
          />
          {isOther && (
            <Input
              {...control}
              id={undefined}
              aria-label="Separator character"
              placeholder="One character"
              maxLength={1}
              value={value}
              onChange={(text) => change(text, true)}
            />
          )}
        </Row>
      )}
    </Field>
  );
}
