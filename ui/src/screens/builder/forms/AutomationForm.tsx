import { Plus, X } from "lucide-react";
import { useState, type ReactElement } from "react";
import { Button } from "../../../components/Button";
import { FieldError, Input, Row } from "../../../components/Form";
import { ZonePicker } from "../../../components/schedule/ZonePicker";
import { Section } from "../../../components/Section";
import { useLocations } from "../../locations/useLocations";
import { isFields, textOf } from "../draft/adopt";
import { Choice, Hint, Text, Toggle, Words } from "./fields";
import { useField } from "./scope";

export const AUTOMATION_FIELDS = [
  "name",
  "description",
  "tags",
  "enabled",
  "zone",
  "location",
  "params",
];

export function AutomationForm({ isOn }: { isOn: boolean }): ReactElement {
  const zone = useField("zone");
  const locations = useLocations("files").data ?? [];
  const homes = Object.fromEntries(locations.map(({ name }) => [name, name]));
  return (
    <>
      <Text name="name" label="Name" required />
      <Text name="description" label="Description" />
      <Words name="tags" label="Tags" placeholder="Such as orders, daily" />
      <Toggle name="enabled" label="Switched on, once saved" unset={isOn} />
      <ZonePicker
        label="Time zone"
        value={textOf(zone.value) || null}
        onChange={zone.set}
        error={zone.error}
      />
      <Choice
        name="location"
        label="Location for paths that name none"
        options={{ "": "That of the file", ...homes }}
      />
      <Params />
    </>
  );
}

type Pair = [name: string, value: string];

function Params(): ReactElement {
  const { value, set, error } = useField("params");
  const stored = isFields(value) ? value : {};
  const [typed, setTyped] = useState<Pair[]>([]);
  const toParams = (pairs: Pair[]): object => Object.fromEntries(pairs.filter(([name]) => name));
  // The rows as typed stay while they mean the same: one may have no name yet, or another's.
  const rows =
    JSON.stringify(toParams(typed)) === JSON.stringify(stored)
      ? typed
      : Object.entries(stored).map(([name, text]): Pair => [name, textOf(text)]);

  function change(next: Pair[]): void {
    setTyped(next);
    set(next.some(([name]) => name) ? toParams(next) : undefined);
  }

  return (
    <Section title="Parameters">
      <Hint>
        Values that steps use as <code>params.name</code>, and that a run by hand can replace.
      </Hint>
      {rows.map(([name, text], index) => (
        <Row key={index}>
          <Input
            code
            aria-label={`Name of parameter ${index + 1}`}
            placeholder="name"
            value={name}
            onChange={(next) => change(rows.with(index, [next, text]))}
          />
          <Input
            aria-label={`Value of parameter ${index + 1}`}
            placeholder="Value"
            value={text}
            onChange={(next) => change(rows.with(index, [name, next]))}
          />
          <Button
            variant="ghost"
            icon={X}
            aria-label={`Remove parameter ${index + 1}`}
            onClick={() => change(rows.toSpliced(index, 1))}
          />
        </Row>
      ))}
      <div>
        <Button icon={Plus} onClick={() => setTyped([...rows, ["", ""]])}>
          Add parameter
        </Button>
        <FieldError error={error} />
      </div>
    </Section>
  );
}
