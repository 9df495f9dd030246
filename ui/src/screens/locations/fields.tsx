import type { ReactElement, ReactNode } from "react";
import { faultsBelow, messageAt, type Fault } from "../../api/faults";
import { Checkbox, Field, FieldError, Input, numberOrText } from "../../components/Form";
import { Fold } from "../../components/Section";
import { SecretInput } from "../library/SecretInput";

/** A location as it is being typed. Only the engine knows whether it is one. */
export type Values = Record<string, unknown>;

export type FormProps = {
  values: Values;
  /** The location as it is stored. Empty for a new one. */
  saved: Values;
  faults: Fault[];
  onChange: (changes: Values) => void;
};

/** The form of an object inside a location, such as `oauth2`. */
export function partOf({ values, saved, faults, onChange }: FormProps, name: string): FormProps {
  const own = (values[name] ?? {}) as Values;
  return {
    values: own,
    saved: (saved[name] ?? {}) as Values,
    faults: faultsBelow(faults, name),
    onChange: (changes) => onChange({ [name]: { ...own, ...changes } }),
  };
}

type Props = { form: FormProps; name: string; label: string; placeholder?: string };

type EntryProps = Props & {
  hint?: string;
  /** Left empty, it takes the engine's default. */
  optional?: boolean;
  numeric?: boolean;
};

export function Entry(props: EntryProps): ReactElement {
  const { form, name, label, placeholder, hint, optional, numeric } = props;
  const value = form.values[name];

  function change(text: string): void {
    const typed = numeric ? numberOrText(text) : text;
    form.onChange({ [name]: optional && text === "" ? undefined : typed });
  }

  return (
    <Field label={label} hint={hint} error={messageAt(form.faults, name)}>
      {(control) => (
        <Input
          {...control}
          placeholder={placeholder}
          value={typeof value === "string" || typeof value === "number" ? value : ""}
          onChange={change}
        />
      )}
    </Field>
  );
}

/** A credential. Left empty, the stored one stays. */
export function SecretEntry(props: Props & { fromFile?: boolean }): ReactElement {
  const { form, name, label, placeholder, fromFile } = props;
  const value = form.values[name];
  const stored = form.saved[name];
  return (
    <Field label={label} error={messageAt(form.faults, name)}>
      {(control) => (
        <SecretInput
          {...control}
          fromFile={fromFile}
          placeholder={stored ? "Stored. Leave empty to keep it." : placeholder}
          value={typeof value === "string" ? value : ""}
          onChange={(text) => form.onChange({ [name]: text === "" ? stored : text })}
        />
      )}
    </Field>
  );
}

/** Unticked, it is left out. */
export function Flag({ form, name, label }: Omit<Props, "placeholder">): ReactElement {
  return (
    <div>
      <Checkbox
        label={label}
        checked={form.values[name] === true}
        onChange={(on) => form.onChange({ [name]: on || undefined })}
      />
      <FieldError error={messageAt(form.faults, name)} />
    </div>
  );
}

type AdvancedProps = { form: FormProps; names: string[]; children: ReactNode };

/** Fields that few people need. It opens by itself when one of `names` has a mistake. */
export function Advanced({ form, names, children }: AdvancedProps): ReactElement {
  return (
    <Fold title="Advanced" hasMistake={names.some((name) => messageAt(form.faults, name))}>
      {children}
    </Fold>
  );
}
