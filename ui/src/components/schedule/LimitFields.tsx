import { Plus, X } from "lucide-react";
import type { ReactElement } from "react";
import { messageAt } from "../../api/faults";
import { Button } from "../Button";
import { Field, Input, Row, Select, Stack } from "../Form";
import { suggestDate, suggestStart } from "./cadence";
import type { PartProps } from "./CadenceFields";

const BEGINNINGS = { now: "At once", on: "On a date" };

export function StartsField({ value, change, faults }: PartProps): ReactElement {
  const { starts, repeat } = value;
  // A repeat is read from its start. The other cadences can do without one.
  const dated = Boolean(repeat) || typeof starts === "string";
  return (
    <Field label="Starts" error={messageAt(faults, "starts")}>
      {({ id, ...state }) => (
        <Row>
          {!repeat && (
            <Select
              id={id}
              options={BEGINNINGS}
              value={dated ? "on" : "now"}
              onChange={(next) =>
                change({ starts: next === "on" ? suggestStart(value) : undefined })
              }
            />
          )}
          {dated && (
            <Input
              {...state}
              {...(repeat ? { id } : { "aria-label": "First date and time" })}
              type="datetime-local"
              step="any"
              value={starts ?? ""}
              onChange={(typed) => change({ starts: typed })}
            />
          )}
        </Row>
      )}
    </Field>
  );
}

const ENDINGS = { never: "Never", on: "On a date", after: "After a number of runs" };

export function EndsField({ value, change, faults }: PartProps): ReactElement {
  const { ends } = value;
  const on = ends && "on" in ends ? ends.on : undefined;
  const after = ends && "after" in ends ? ends.after : undefined;
  const ending = on === undefined ? (after === undefined ? "never" : "after") : "on";

  function choose(next: keyof typeof ENDINGS): void {
    change({
      ends: { never: undefined, on: { on: suggestDate(value, 31) }, after: { after: 10 } }[next],
    });
  }

  return (
    <Field label="Ends" error={messageAt(faults, "ends")}>
      {({ id, ...state }) => (
        <Row>
          <Select id={id} options={ENDINGS} value={ending} onChange={choose} />
          {on !== undefined && (
            <Input
              {...state}
              type="date"
              aria-label="Last day"
              value={on}
              onChange={(date) => change({ ends: { on: date } })}
            />
          )}
          {after !== undefined && (
            <Input
              {...state}
              inputMode="numeric"
              aria-label="Number of runs"
              value={after || ""}
              onChange={(count) => change({ ends: { after: Number(count.replace(/\D/g, "")) } })}
            />
          )}
        </Row>
      )}
    </Field>
  );
}

export function ExceptField({ value, change, faults }: PartProps): ReactElement {
  const dates = value.except ?? [];
  return (
    <Field label="Except on" error={messageAt(faults, "except")}>
      {(control) => (
        <Stack>
          {dates.map((date, index) => (
            // A date changes as it is typed, so it cannot be the key.
            <Row key={index}>
              <Input
                type="date"
                aria-label={`Left-out date ${index + 1}`}
                aria-invalid={messageAt(faults, `except[${index}]`) !== undefined}
                aria-describedby={control["aria-describedby"]}
                value={date}
                onChange={(typed) => change({ except: dates.with(index, typed) })}
              />
              <Button
                variant="ghost"
                icon={X}
                aria-label={`Remove date ${index + 1}`}
                onClick={() => change({ except: dates.toSpliced(index, 1) })}
              />
            </Row>
          ))}
          <Row>
            <Button
              icon={Plus}
              onClick={() => change({ except: [...dates, suggestDate(value, 1)] })}
            >
              Add a date
            </Button>
          </Row>
        </Stack>
      )}
    </Field>
  );
}

const OVERLAP = { skip: "Skip the new run", allow: "Run both", replace: "Halt the older run" };
const MISSED = { run_once: "Catch up once", skip: "Skip missed runs" };

export function PolicyFields({ value, change }: PartProps): ReactElement {
  return (
    <Row>
      <Field label="If a run is still going">
        {(control) => (
          <Select
            {...control}
            options={OVERLAP}
            value={value.overlap ?? "skip"}
            onChange={(overlap) => change({ overlap })}
          />
        )}
      </Field>
      <Field label="After being asleep or off">
        {(control) => (
          <Select
            {...control}
            options={MISSED}
            value={value.missed ?? "run_once"}
            onChange={(missed) => change({ missed })}
          />
        )}
      </Field>
    </Row>
  );
}
