import type { ReactElement } from "react";
import { Input } from "../../../components/Form";
import { ZonePicker } from "../../../components/schedule/ZonePicker";
import { useLocations } from "../../locations/useLocations";
import { textOf } from "../draft/adopt";
import { Choice, Hint, Text, Toggle, Words } from "./fields";
import { NamedValues } from "./NamedValues";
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
      <NamedValues name="params" label="Parameters" noun="parameter" blank="">
        {(value, set, row) => (
          <Input aria-label={`Value of ${row}`} placeholder="Value" value={textOf(value)} onChange={set} />
        )}
      </NamedValues>
      <Hint>
        Steps use a parameter as <code>params.name</code>, and a run by hand can replace it.
      </Hint>
    </>
  );
}
