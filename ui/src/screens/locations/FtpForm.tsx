import type { ReactElement } from "react";
import type { Tls } from "../../api/generated";
import { Row } from "../../components/Form";
import { Advanced, Entry, SecretEntry, type FormProps } from "./fields";
import { Address, Connections, DirectWrite, Root } from "./remote";
import { CertificateFile, Encryption, tlsOf } from "./tls";

const ENCRYPTIONS: Record<Tls, string> = {
  explicit: "Explicit TLS (the usual FTPS)",
  implicit: "Implicit TLS",
  none: "None",
};

export function usualFtpPort(tls: Tls | undefined): number {
  return tls === "implicit" ? 990 : 21;
}

export function FtpForm(form: FormProps): ReactElement {
  return (
    <>
      <Address form={form} example="ftp.example.com" port={usualFtpPort(tlsOf(form))} />
      <Encryption form={form} options={ENCRYPTIONS} cargo="the files" />
      <Row>
        <Entry form={form} name="user" label="User name" />
        <SecretEntry form={form} name="password" label="Password" />
      </Row>
      <Root form={form} hasHome />
      <Advanced form={form} names={["ca_file", "connections", "direct_write"]}>
        <CertificateFile form={form} />
        <Connections form={form} usual={8} />
        <DirectWrite form={form} />
      </Advanced>
    </>
  );
}
