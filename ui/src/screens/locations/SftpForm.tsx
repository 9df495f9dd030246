import type { ReactElement } from "react";
import { Row } from "../../components/Form";
import { Advanced, Entry, Flag, SecretEntry, type FormProps } from "./fields";
import type { Logins } from "./logins";
import { Address, Connections, DirectWrite, Root } from "./remote";
import { useLogin } from "./useLogin";

const LOGINS: Logins = {
  password: { label: "Password", needs: ["password"] },
  key: { label: "Private key", needs: ["private_key"], allows: ["passphrase"] },
  both: { label: "Key and password", needs: ["private_key", "password"], allows: ["passphrase"] },
  agent: { label: "SSH agent", needs: [] },
};

export function SftpForm(form: FormProps): ReactElement {
  const login = useLogin(LOGINS, form);
  return (
    <>
      <Address form={form} example="sftp.example.com" port={22} />
      <Row>
        <Entry form={form} name="user" label="User name" />
        {login.picker}
      </Row>
      {login.takes("private_key") && (
        <>
          <SecretEntry
            form={form}
            name="private_key"
            label="Private key"
            placeholder="Paste an OpenSSH, PEM or PuTTY key"
            fromFile
          />
          <SecretEntry
            form={form}
            name="passphrase"
            label="Passphrase"
            placeholder="Only if the key has one"
          />
        </>
      )}
      {login.takes("password") && <SecretEntry form={form} name="password" label="Password" />}
      {login.chosen === "agent" && (
        <p className="caption">
          The keys in this computer’s SSH agent are tried. It must be running whenever an automation
          runs.
        </p>
      )}
      <Root form={form} hasHome />
      <Advanced form={form} names={["connections", "direct_write", "legacy_algorithms"]}>
        <Connections form={form} usual={4} />
        <DirectWrite form={form} />
        <div>
          <Flag form={form} name="legacy_algorithms" label="Allow old algorithms" />
          <p className="caption">They are weaker. Only for a server that knows nothing newer.</p>
        </div>
      </Advanced>
    </>
  );
}
