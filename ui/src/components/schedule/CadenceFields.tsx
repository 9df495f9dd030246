import type { ReactElement } from "react";
import { messageAt, type Fault } from "../../api/faults";
import type { Weekday } from "../../api/generated";
import { Field, Select } from "../Form";
import { cadenceOf, type Schedule } from "./cadence";
import { WEEKDAYS } from "./cells";
import { CronEditor } from "./CronEditor";
import { DurationField } from "./DurationField";
import { useCronPreview } from "./previews";
import { ToggleGrid } from "./ToggleGrid";

/** The props of a part of the schedule form. */
export type PartProps = {
  value: Schedule;
  change: (fields: Partial<Schedule>) => void;
  faults: Fault[];
};

const DAYS = WEEKDAYS.map((cell) => ({ ...cell, value: cell.text.toLowerCase() as Weekday }));

const MONTHLY = {
  day: "The same day as the start",
  weekday: "The same weekday, as in second Tuesday",
  last_weekday: "The last such weekday, as in last Friday",
};

/** The fields that only some cadences have. */
export function CadenceFields({ value, change, faults }: PartProps): ReactElement | null {
  switch (cadenceOf(value)) {
    case "cron":
      return <Cron value={value} change={change} faults={faults} />;
    case "every":
      return (
        <DurationField
          label="Every"
          value={value.every ?? ""}
          onChange={(every) => change({ every })}
          error={messageAt(faults, "every")}
        />
      );
    case "weekly":
      return (
        <Field label="On these days" error={messageAt(faults, "days")}>
          {() => (
            <ToggleGrid
              label="On these days"
              cells={DAYS}
              columns={7}
              chosen={value.days ?? []}
              onChange={(days) => change({ days: days.length > 0 ? days : undefined })}
            />
          )}
        </Field>
      );
    case "monthly":
      return (
        <Field label="Each month on" error={messageAt(faults, "by")}>
          {(control) => (
            <Select
              {...control}
              options={MONTHLY}
              value={value.by ?? "day"}
              onChange={(by) => change({ by })}
            />
          )}
        </Field>
      );
    default:
      return null;
  }
}

function Cron({ value, change, faults }: PartProps): ReactElement {
  const expression = value.cron ?? "";
  const preview = useCronPreview(expression, null);
  return (
    <CronEditor
      label="Cron expression"
      value={expression}
      onChange={(cron) => change({ cron })}
      preview={preview}
      error={preview.error?.message ?? messageAt(faults, "cron")}
    />
  );
}
