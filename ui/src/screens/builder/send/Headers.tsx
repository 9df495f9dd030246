import type { ReactElement } from "react";
import { Field } from "../../../components/Form";
import { TemplateField } from "../../../components/template/TemplateField";
import { SecretPicker } from "../../library/pickers";
import { isFields, textOf } from "../draft/adopt";
import { Hint } from "../forms/fields";
import { NamedValues } from "../forms/NamedValues";
import { useScope } from "../forms/scope";
import { WithAction } from "../forms/WithAction";

export function Headers(): ReactElement {
  const { values } = useScope();
  return (
    <>
      <NamedValues name="headers" label="Headers" noun="header" blank="" stacked>
        {(value, set, row) => <HeaderValue label={`Value of ${row}`} {...{ value, set }} />}
      </NamedValues>
      {values.headers != null && (
        <Hint>Saving makes a secret of the text under a name such as X-Api-Key.</Hint>
      )}
    </>
  );
}

type Props = { label: string; value: unknown; set: (value: unknown) => void };

/** A template, or a secret. */
function HeaderValue({ label, value, set }: Props): ReactElement {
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
