import { Plus } from "lucide-react";
import { useState, type ReactElement } from "react";
import type { Location, LocationSummary } from "../../api/generated";
import { Button } from "../../components/Button";
import { Field, Row, Select } from "../../components/Form";
import { addressOf, fits } from "../locations/kinds";
import { LocationDialog } from "../locations/LocationDialog";
import { roleLabel } from "./roles";

type Props = {
  role: string;
  type: Location["type"];
  own: LocationSummary[];
  value: string;
  onChange: (name: string) => void;
};

/** Chooses which of the user's locations stands in for one of the recipe's, or adds one. */
export function RoleField({ role, type, own, value, onChange }: Props): ReactElement {
  const [adding, setAdding] = useState(false);
  const label = roleLabel(role);
  const fitting = own.filter(({ location }) => fits(location.type, type));
  const isFirst = fitting.length === 0;
  const options = new Map(value ? [] : [["", isFirst ? "None yet: add one" : "Choose one"]]);
  for (const { name, location } of fitting) options.set(name, `${name} · ${addressOf(location)}`);
  return (
    <Field label={label}>
      {(control) => (
        <Row>
          <Select {...control} {...{ options, value, onChange }} disabled={isFirst} />
          <Button
            variant={isFirst ? "primary" : "secondary"}
            icon={Plus}
            aria-label={`Add a location: ${label}`}
            onClick={() => setAdding(true)}
          >
            Add a location
          </Button>
          {adding && (
            <LocationDialog
              like={{ name: role, type }}
              onSaved={onChange}
              onClose={() => setAdding(false)}
            />
          )}
        </Row>
      )}
    </Field>
  );
}
