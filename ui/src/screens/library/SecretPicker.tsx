import { Plus } from "lucide-react";
import { useState, type ReactElement } from "react";
import { useLive } from "../../api/hooks";
import { Button } from "../../components/Button";
import { Field, Row, Select } from "../../components/Form";
import { SecretDialog } from "./SecretDialog";

type Reference = { secret: string };

type Props = {
  label: string;
  value: Reference | undefined;
  onChange: (value: Reference | undefined) => void;
  error?: string;
};

/** Chooses a stored secret, or adds one without leaving the form. */
export function SecretPicker({ label, value, onChange, error }: Props): ReactElement {
  const secrets = useLive("list_secrets", {});
  const [adding, setAdding] = useState(false);

  const options: Record<string, string> = { "": "None" };
  if (value) options[value.secret] = value.secret;
  for (const { name, is_stored } of secrets.data ?? []) {
    options[name] = is_stored ? name : `${name} (missing)`;
  }

  return (
    <>
      <Field label={label} error={error ?? secrets.error?.message}>
        {(control) => (
          <Row>
            <Select
              {...control}
              options={options}
              value={value?.secret ?? ""}
              onChange={(secret) => onChange(secret === "" ? undefined : { secret })}
            />
            <Button
              icon={Plus}
              aria-label={`New secret for ${label}`}
              title="New secret"
              onClick={() => setAdding(true)}
            />
          </Row>
        )}
      </Field>
      {adding && (
        <SecretDialog onSaved={(secret) => onChange({ secret })} onClose={() => setAdding(false)} />
      )}
    </>
  );
}
