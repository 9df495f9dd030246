import { useState, type ReactElement } from "react";
import { Field, Select } from "../../components/Form";
import type { FormProps, Values } from "./fields";
import { credentialsOf, loginOf, withLogin, type Logins } from "./logins";

type Login = { chosen: string; picker: ReactElement; takes: (credential: string) => boolean };

type Options = {
  label?: string;
  /** What else changes when a way is chosen. */
  alongWith?: (way: string) => Values;
};

/** The "Log in with" field, and which credentials the form must show for it. */
export function useLogin(logins: Logins, form: FormProps, more: Options = {}): Login {
  const { values, saved, onChange } = form;
  const [chosen, setChosen] = useState(() => loginOf(logins, saved));
  const options = Object.fromEntries(
    Object.entries(logins).map(([name, { label }]) => [name, label]),
  );

  function choose(next: string): void {
    setChosen(next);
    onChange({ ...withLogin(logins, next, values, saved), ...more.alongWith?.(next) });
  }

  return {
    chosen,
    picker: (
      <Field label={more.label ?? "Log in with"}>
        {(control) => <Select {...control} options={options} value={chosen} onChange={choose} />}
      </Field>
    ),
    takes: (credential) => credentialsOf(logins, chosen).includes(credential),
  };
}
