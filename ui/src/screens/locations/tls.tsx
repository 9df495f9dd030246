/** The fields of a server that is reached through TLS. */

import type { ReactElement } from "react";
import { messageAt } from "../../api/faults";
import type { Tls } from "../../api/generated";
import { Callout } from "../../components/Callout";
import { Field, Select } from "../../components/Form";
import { Entry, type FormProps } from "./fields";

export function tlsOf({ values }: FormProps): Tls {
  return (values.tls ?? "explicit") as Tls;
}

type Props = {
  form: FormProps;
  options: Record<Tls, string>;
  /** What travels to the server, such as "the files". */
  cargo: string;
};

export function Encryption({ form, options, cargo }: Props): ReactElement {
  const { values, saved, faults, onChange } = form;
  const tls = tlsOf(form);

  function choose(next: Tls): void {
    const ca_file = next === "none" ? undefined : (values.ca_file ?? saved.ca_file);
    onChange({ tls: next, ca_file });
  }

  return (
    <>
      <Field label="Encryption" error={messageAt(faults, "tls")}>
        {(control) => <Select {...control} options={options} value={tls} onChange={choose} />}
      </Field>
      {tls === "none" && (
        <Callout tone="warning">
          Without encryption, anyone on the network between you and the server can read the password
          and {cargo}.
        </Callout>
      )}
    </>
  );
}

export function CertificateFile({ form }: { form: FormProps }): ReactElement | null {
  if (tlsOf(form) === "none") return null;
  return (
    <Entry
      form={form}
      name="ca_file"
      label="Certificate file"
      hint="For a server with a certificate of its own making: the full path of its PEM file."
      optional
    />
  );
}
