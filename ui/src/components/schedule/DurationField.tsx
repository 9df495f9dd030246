import type { ReactElement } from "react";
import { Field, Input, Row, Select } from "../Form";

const UNITS = { s: "seconds", m: "minutes", h: "hours", d: "days", w: "weeks" };

type Props = {
  label: string;
  value: string;
  onChange: (value: string) => void;
  error?: string;
  /** Offers milliseconds too. */
  fine?: boolean;
};

/** Splits `30s` into its amount and its unit. The amount is as typed, even if that is nothing. */
export function splitDuration(text: string): { amount: string; unit: string } | null {
  const [, amount, unit] = /^([^a-z*@\s]*)(ms|[smhdw])$/.exec(text) ?? [];
  return amount === undefined || unit === undefined ? null : { amount, unit };
}

/** A length of time, such as `30s`. */
export function DurationField({ label, value, onChange, error, fine }: Props): ReactElement {
  const { amount, unit } = splitDuration(value) ?? { amount: "", unit: "m" };
  return (
    <Field label={label} error={error}>
      {(control) => (
        <Row>
          <Input
            {...control}
            inputMode="numeric"
            value={amount}
            onChange={(typed) => onChange(typed.replace(/[a-z*@\s]/g, "") + unit)}
          />
          <Select<string>
            aria-label="Unit"
            options={fine || unit === "ms" ? { ms: "milliseconds", ...UNITS } : UNITS}
            value={unit}
            onChange={(chosen) => onChange(amount + chosen)}
          />
        </Row>
      )}
    </Field>
  );
}
