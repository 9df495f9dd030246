import type { ReactElement } from "react";
import type { Tls } from "../../api/generated";
import { Advanced, Entry, type FormProps } from "./fields";
import { MailLogin } from "./MailLogin";
import { Address } from "./remote";
import { CertificateFile, Encryption, tlsOf } from "./tls";

const ENCRYPTIONS: Record<Tls, string> = {
  explicit: "STARTTLS (the usual)",
  implicit: "Implicit TLS (SSL)",
  none: "None",
};

export const SMTP_PORTS: Record<Tls, number> = { explicit: 587, implicit: 465, none: 25 };

export function SmtpForm(form: FormProps): ReactElement {
  const tls = tlsOf(form);
  return (
    <>
      <Address form={form} example="smtp.example.com" port={SMTP_PORTS[tls]} />
      <Encryption form={form} options={ENCRYPTIONS} cargo="the mail" />
      <Entry form={form} name="from" label="Sender" placeholder="Orders <orders@example.com>" />
      <MailLogin form={form} protocol="smtp">
        <Entry
          form={form}
          name="user"
          label="User name"
          placeholder="The sender’s address"
          optional
        />
      </MailLogin>
      {tls !== "none" && (
        <Advanced form={form} names={["ca_file"]}>
          <CertificateFile form={form} />
        </Advanced>
      )}
    </>
  );
}
