import { useState, type ReactElement, type ReactNode } from "react";
import { Field, Select, Stack } from "../Form";
import { CronField } from "./CronField";
import { DurationField, splitDuration } from "./DurationField";

const MODES = { duration: "At an interval", cron: "At set times (cron)" };

type Props = {
  label: string;
  /** Left out, it is every minute. */
  value?: string;
  onChange: (value: string) => void;
  zone: string | null;
  /** A refusal from saving. */
  error?: string;
  /** Fields to put below, such as the zone. */
  children?: ReactNode;
};

/** When a folder is looked at: a duration such as `30s`, or cron. */
export function PollField(props: Props): ReactElement {
  const { label, value = "* * * * *", onChange, zone, error, children } = props;
  // Each mode keeps its last value, so that a look at the other one loses nothing.
  const [kept, setKept] = useState({ duration: "30s", cron: "*/5 * * * *" });
  const mode = value !== kept.cron && splitDuration(value) ? "duration" : "cron";

  function change(next: string): void {
    setKept({ ...kept, [mode]: next });
    onChange(next);
  }

  function switchTo(next: keyof typeof MODES): void {
    setKept({ ...kept, [mode]: value });
    onChange(kept[next]);
  }

  // The choice stays in one place in the tree, so that it keeps the focus when the mode changes.
  return (
    <Stack>
      <Field label={label}>
        {(control) => <Select {...control} options={MODES} value={mode} onChange={switchTo} />}
      </Field>
      {mode === "cron" ? (
        <CronField
          label="Cron expression"
          heading="Next checks"
          {...{ value, zone, error }}
          onChange={change}
        >
          {children}
        </CronField>
      ) : (
        <>
          <DurationField label="Every" value={value} onChange={change} error={error} />
          {children}
        </>
      )}
    </Stack>
  );
}
