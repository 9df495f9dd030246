import { Plus, X } from "lucide-react";
import { useState, type ReactElement } from "react";
import { faultsBelow, messageAt } from "../../api/faults";
import { Button } from "../../components/Button";
import { CodeArea, Field, FieldError, Row } from "../../components/Form";
import { Entry, SecretEntry, type FormProps, type Values } from "./fields";
import { LocalFolder } from "./LocalForm";
import type { Logins } from "./logins";
import styles from "./remote.module.css";
import { useLogin } from "./useLogin";

const LOGINS: Logins = {
  key: { label: "Public key", needs: ["public_key"] },
  password: { label: "Password", needs: ["password"] },
  either: { label: "Key or password", needs: ["public_key", "password"] },
};

export function InboxForm(form: FormProps): ReactElement {
  return (
    <>
      <LocalFolder
        form={form}
        hint="Its full path on this computer. Each user gets a folder in it."
      />
      <Entry
        form={form}
        name="listen"
        label="Listen on"
        hint="A port alone, such as 2222, is for this computer only. 0.0.0.0:2222 lets others in."
      />
      <Users {...form} />
    </>
  );
}

function usersOf({ users = [] }: Values): Values[] {
  return users as Values[];
}

function Users({ values, saved, faults, onChange }: FormProps): ReactElement {
  const users = usersOf(values);
  // Each row's place among the stored users, which outlasts a new name and the removal of another.
  const [origins, setOrigins] = useState(() => users.map((_, index) => index));

  function add(): void {
    setOrigins([...origins, Math.max(usersOf(saved).length - 1, ...origins) + 1]);
    onChange({ users: [...users, { name: "" }] });
  }

  function remove(index: number): void {
    setOrigins(origins.toSpliced(index, 1));
    onChange({ users: users.toSpliced(index, 1) });
  }

  return (
    <>
      {origins.map((origin, index) => (
        <User
          key={origin}
          number={index + 1}
          onRemove={() => remove(index)}
          form={{
            values: users[index] ?? {},
            saved: usersOf(saved)[origin] ?? {},
            faults: faultsBelow(faults, `users[${index}]`),
            onChange: (changes) =>
              onChange({ users: users.with(index, { ...users[index], ...changes }) }),
          }}
        />
      ))}
      <div>
        <Button icon={Plus} onClick={add}>
          Add user
        </Button>
      </div>
    </>
  );
}

type UserProps = { form: FormProps; number: number; onRemove: () => void };

function User({ form, number, onRemove }: UserProps): ReactElement {
  const login = useLogin(LOGINS, form);
  const { name, public_key = "" } = form.values as { name: string; public_key?: string };
  // The core also puts the lack of any credential here.
  const keyError = messageAt(form.faults, "public_key");
  return (
    <div className={styles.user} role="group" aria-label={`User ${number}`}>
      <Row>
        <Entry form={form} name="name" label="User name" />
        <Entry form={form} name="folder" label="Their folder" placeholder={`/${name}`} optional />
        {login.picker}
        <Button variant="ghost" icon={X} aria-label={`Remove user ${number}`} onClick={onRemove} />
      </Row>
      {login.takes("public_key") && (
        <Field label="Public key" error={keyError}>
          {(control) => (
            <CodeArea
              {...control}
              rows={3}
              placeholder="ssh-ed25519 AAAA… Several go on a line each."
              value={public_key}
              onChange={(text) => form.onChange({ public_key: text || undefined })}
            />
          )}
        </Field>
      )}
      {login.takes("password") && (
        <div>
          <SecretEntry form={form} name="password" label="Password" />
          {!login.takes("public_key") && <FieldError error={keyError} />}
        </div>
      )}
    </div>
  );
}
