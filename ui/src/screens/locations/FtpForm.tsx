import type { ReactElement } from "react";
import { messageAt } from "../../api/faults";
import type { Tls } from "../../api/generated";
import { Callout } from "../../components/Callout";
import { Field, Row, Select } from "../../components/Form";
import { Advanced, Entry, SecretEntry, type FormProps } from "./fields";
import { Address, Connections, DirectWrite, Root } from "./remote";

const ENCRYPTIONS: Record<Tls, string> = {
  explicit: "Explicit TLS (the usual FTPS)",
  implicit: "Implicit TLS",
  none: "None",
};

export function usualFtpPort(tls: Tls | undefined): number {
  return tls === "implicit" ? 990 : 21;
}

export function FtpForm(form: FormProps): ReactElement {
  const { values, saved, faults, onChange } = form;
  const tls = (values.tls ?? "explicit") as Tls;

  function choose(next: Tls): void {
    const ca_file = next === "none" ? undefined : (values.ca_file ?? saved.ca_file);
    onChange({ tls: next, ca_file });
  }

  return (
    <>
      <Address form={form} example="ftp.example.com" port={usualFtpPort(tls)} />
      <Field label="Encryption" error={messageAt(faults, "tls")}>
        {(control) => <Select {...control} options={ENCRYPTIONS} value={tls} onChange={choose} />}
      </Field>
      {tls === "none" && (
        <Callout tone="warning">
          Without encryption, anyone on the network between you and the server can read the password
          and the files.
        </Callout>
      )}
      <Row>
        <Entry form={form} name="user" label="User name" />
        <SecretEntry form={form} name="password" label="Password" />
      </Row>
      <Root form={form} hasHome />
      <Advanced form={form} names={["ca_file", "connections", "direct_write"]}>
        {tls !== "none" && (
          <Entry
            form={form}
            name="ca_file"
            label="Certificate file"
            hint="For a server with a certificate of its own making: the full path of its PEM file."
            optional
          />
        )}
        <Connections form={form} usual={8} />
        <DirectWrite form={form} />
      </Advanced>
    </>
  );
}
