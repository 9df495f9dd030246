import type { ReactElement } from "react";
import { Field } from "../../../components/Form";
import { TemplateField } from "../../../components/template/TemplateField";
import { SecretPicker } from "../../library/pickers";
import { isFields, textOf } from "../draft/adopt";
import { Hint, type Named } from "./fields";
import { NamedValues } from "./NamedValues";
import { useScope } from "./scope";
import { WithAction } from "./WithAction";

type ListProps = Named & {
  noun: string;
  /** Shown once there is a value. */
  hint: string;
};

/** Named values, such as a webhook's headers, each of which is a template or a secret. */
export function TextsOrSecrets({ hint, ...list }: ListProps): ReactElement {
  const { values } = useScope();
  return (
    <>
      <NamedValues {...list} blank="" stacked>
        {(value, set, row) => <TextOrSecret label={`Value of ${row}`} {...{ value, set }} />}
      </NamedValues>
      {values[list.name] != null && <Hint>{hint}</Hint>}
    </>
  );
}

type Props = { label: string; value: unknown; set: (value: unknown) => void };

function TextOrSecret({ label, value, set }: Props): ReactElement {
  const { context } = useScope();
  if (!isFields(value)) {
    return (
      <WithAction verb="Use a secret" subject={label} onClick={() => set({ secret: "" })}>
        <TemplateField {...{ label, context }} kind="template" value={textOf(value)} onChange={set} />
      </WithAction>
    );
  }
  return (
    <WithAction verb="Use text" subject={label} onClick={() => set("")}>
      <Field label={label}>
        {(control) => (
          <SecretPicker
            {...{ control, label }}
            value={textOf(value.secret)}
            onChange={(secret) => set({ secret })}
          />
        )}
      </Field>
    </WithAction>
  );
}
