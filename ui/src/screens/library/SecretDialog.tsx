import { useState, type ReactElement } from "react";
import { faultOf, messageAt, messageOutside } from "../../api/faults";
import { useAction, useLive } from "../../api/hooks";
import { Callout } from "../../components/Callout";
import { Dialog, SubmitButtons } from "../../components/Dialog";
import { Field, Input, Stack } from "../../components/Form";
import { SecretInput } from "./SecretInput";

type Props = {
  /** The secret whose value is to be set. Left out, a new one. */
  name?: string;
  onSaved: (name: string) => void;
  onClose: () => void;
};

export function SecretDialog({ name: known, onSaved, onClose }: Props): ReactElement {
  const [name, setName] = useState(known ?? "");
  const [value, setValue] = useState("");
  const secrets = useLive("list_secrets", {}).data;
  const save = useAction("set_secret", {
    onSuccess: (_, saved) => {
      onSaved(saved.name);
      onClose();
    },
  });
  const faults = save.error ? [faultOf(save.error)] : [];
  const isNew = known === undefined;
  const replaces = isNew && secrets?.some((each) => each.name === name && each.is_stored);

  return (
    <Dialog
      title={isNew ? "New secret" : `Set “${known}”`}
      description="It is stored encrypted on this computer, and never shown again."
      error={messageOutside(faults, isNew ? ["name", "value"] : ["value"]) ? save.error : null}
      onSubmit={() => save.mutate({ name, value })}
      onClose={onClose}
      buttons={
        <SubmitButtons
          verb={replaces ? "Replace secret" : "Save secret"}
          busy={save.isPending}
          onCancel={onClose}
        />
      }
    >
      <Stack>
        {isNew && (
          <Field label="Name" error={messageAt(faults, "name")}>
            {(control) => (
              <Input {...control} placeholder="shop-token" value={name} onChange={setName} />
            )}
          </Field>
        )}
        <Field label="Value" error={messageAt(faults, "value")}>
          {(control) => <SecretInput {...control} fromFile value={value} onChange={setValue} />}
        </Field>
        {replaces && (
          <Callout tone="warning">A secret has this name already. Its value will be lost.</Callout>
        )}
      </Stack>
    </Dialog>
  );
}
