import type { ReactElement } from "react";
import type { Tls } from "../../api/generated";
import { Advanced, Entry, type FormProps, type Values } from "./fields";
import { MailLogin } from "./MailLogin";
import { Address } from "./remote";
import { CertificateFile, Encryption } from "./tls";

const ENCRYPTIONS: Record<Tls, string> = {
  implicit: "Implicit TLS (the usual)",
  explicit: "STARTTLS",
  none: "None",
};

export const IMAP_PORTS: Record<Tls, number> = { implicit: 993, explicit: 143, none: 143 };

/** Until one is chosen, the port decides. */
export function imapTlsOf({ tls, port }: Values): Tls {
  return (tls ?? (port === IMAP_PORTS.explicit ? "explicit" : "implicit")) as Tls;
}

export function ImapForm(typed: FormProps): ReactElement {
  const tls = imapTlsOf(typed.values);
  const form = { ...typed, values: { ...typed.values, tls } };
  return (
    <>
      <Address form={form} example="imap.example.com" port={IMAP_PORTS[tls]} />
      <Encryption form={form} options={ENCRYPTIONS} cargo="the mail" />
      <MailLogin form={form} protocol="imap">
        <Entry form={form} name="user" label="User name" placeholder="orders@example.com" />
      </MailLogin>
      {tls !== "none" && (
        <Advanced form={form} names={["ca_file"]}>
          <CertificateFile form={form} />
        </Advanced>
      )}
    </>
  );
}
