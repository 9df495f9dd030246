import { useRef, type ReactElement } from "react";
import { faultOf, messageAt, messageOutside, type Fault } from "../../api/faults";
import { Field, Select } from "../Form";
import { cadenceOf, CADENCES, withCadence, type Cadence, type Schedule } from "./cadence";
import { CadenceFields } from "./CadenceFields";
import { EndsField, ExceptField, PolicyFields, StartsField } from "./LimitFields";
import { NextRuns } from "./NextRuns";
import { useSchedulePreview } from "./previews";
import { WithPreview } from "./WithPreview";
import { ZonePicker } from "./ZonePicker";

/** The fields that show their own errors. Any other error goes on the cadence. */
const FIELDS = ["cron", "every", "days", "by", "starts", "ends", "except", "zone"];

type Props = {
  label: string;
  value: Schedule;
  onChange: (value: Schedule) => void;
  /** The automation's zone. Null is this computer's. */
  zone: string | null;
  onZoneChange: (zone: string) => void;
  /** Refusals from saving, with fields such as `cron`. The form finds its own mistakes too. */
  faults?: Fault[];
};

/** All of a schedule trigger, with its sentence and next runs. */
export function ScheduleForm(props: Props): ReactElement {
  const { label, value, onChange, zone, onZoneChange } = props;
  const preview = useSchedulePreview(value, zone);
  const faults = [...(preview.error ? [faultOf(preview.error)] : []), ...(props.faults ?? [])];
  const cadence = cadenceOf(value);
  const earlier = useRef<Partial<Record<Cadence, Schedule>>>({});
  const change = (fields: Partial<Schedule>): void => onChange({ ...value, ...fields });
  const part = { value, change, faults };

  function switchTo(next: Cadence): void {
    earlier.current[cadence] = value;
    onChange(withCadence(value, next, earlier.current[next]));
  }

  const rest = (
    <>
      <ZonePicker
        label="Time zone"
        value={zone}
        onChange={onZoneChange}
        error={messageAt(faults, "zone")}
      />
      {!value.repeat && <StartsField {...part} />}
      {(cadence !== "never" || value.ends) && <EndsField {...part} />}
      {(cadence !== "never" || Boolean(value.except?.length)) && <ExceptField {...part} />}
      <PolicyFields {...part} />
    </>
  );

  return (
    <WithPreview preview={<NextRuns check={preview} zone={zone} />} rest={rest}>
      <Field label={label} error={messageOutside(faults, FIELDS)}>
        {(control) => (
          <Select {...control} options={CADENCES} value={cadence} onChange={switchTo} />
        )}
      </Field>
      {value.repeat && <StartsField {...part} />}
      <CadenceFields {...part} />
    </WithPreview>
  );
}
