import { useState, type ReactElement } from "react";
import { Field, Row, Select } from "../../components/Form";
import { Entry, SecretEntry, type FormProps } from "./fields";
import styles from "./SftpForm.module.css";

const METHODS = { password: "Password", key: "Private key", both: "Key and password" };
type Method = keyof typeof METHODS;

export function SftpForm(form: FormProps): ReactElement {
  const { values, saved, onChange } = form;
  const withKey = values.password ? "both" : "key";
  const [method, setMethod] = useState<Method>(values.private_key ? withKey : "password");

  // A credential that is out of sight must not be saved.
  function choose(next: Method): void {
    const kept = (name: string, shown: boolean): unknown =>
      shown ? (values[name] ?? saved[name]) : undefined;
    setMethod(next);
    onChange({
      password: kept("password", next !== "key"),
      private_key: kept("private_key", next !== "password"),
      passphrase: kept("passphrase", next !== "password"),
    });
  }

  return (
    <>
      <div className={styles.address}>
        <Entry form={form} name="host" label="Server" placeholder="sftp.example.com" />
        <Entry form={form} name="port" label="Port" placeholder="22" optional numeric />
      </div>
      <Row>
        <Entry form={form} name="user" label="User name" />
        <Field label="Log in with">
          {(control) => <Select {...control} options={METHODS} value={method} onChange={choose} />}
        </Field>
      </Row>
      {method !== "password" && (
        <>
          <SecretEntry
            form={form}
            name="private_key"
            label="Private key"
            placeholder="Paste the key, or choose its file"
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
      {method !== "key" && <SecretEntry form={form} name="password" label="Password" />}
      <Entry
        form={form}
        name="root"
        label="Folder"
        placeholder="/"
        hint="Paths start here. A single dot is the user’s home folder."
        optional
      />
    </>
  );
}
