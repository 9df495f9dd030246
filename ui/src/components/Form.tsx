import { ChevronDown, CircleAlert } from "lucide-react";
import { useId, type ComponentProps, type ReactElement, type ReactNode } from "react";
import { classes } from "../lib/classes";
import fields from "./Fields.module.css";
import styles from "./Form.module.css";
import { Message } from "./Message";

/** What ties a control to its label and its error. */
export type Control = { id: string; "aria-invalid": boolean; "aria-describedby": string };

type FieldProps = {
  label: string;
  /** A line of help, which gives way to the error. */
  hint?: string;
  error?: string;
  children: (control: Control) => ReactNode;
};

/** A label, a control, and beneath it the reason why its value is refused. */
export function Field({ label, hint, error, children }: FieldProps): ReactElement {
  const id = useId();
  const hinting = hint !== undefined && error === undefined;
  const note = hinting ? `${id}-hint` : `${id}-error`;
  return (
    <div className={styles.field}>
      <label htmlFor={id}>{label}</label>
      {children({ id, "aria-invalid": error !== undefined, "aria-describedby": note })}
      {hinting && (
        <p id={note} className={styles.hint}>
          {hint}
        </p>
      )}
      <FieldError id={`${id}-error`} error={error} />
    </div>
  );
}

/** It is there even when empty, so that a screen reader announces what arrives in it. */
export function FieldError({ id, error }: { id?: string; error?: string }): ReactElement {
  return (
    <p id={id} className={styles.error} aria-live="polite">
      {error !== undefined && (
        <>
          <CircleAlert />
          <Message text={error} />
        </>
      )}
    </p>
  );
}

/** Fields one below the other. */
export function Stack({ children }: { children: ReactNode }): ReactElement {
  return <div className={styles.stack}>{children}</div>;
}

/** Controls or fields side by side, sharing the width. */
export function Row({ children }: { children: ReactNode }): ReactElement {
  return <div className={styles.row}>{children}</div>;
}

type TextProps<Tag extends "input" | "textarea"> = Omit<
  ComponentProps<Tag>,
  "className" | "onChange"
> & { onChange: (value: string) => void };

export function Input(props: TextProps<"input"> & { code?: boolean }): ReactElement {
  const { code, onChange, ...rest } = props;
  return (
    <input
      className={classes(fields.input, styles.control, code && styles.code)}
      spellCheck={false}
      autoCapitalize="off"
      autoComplete="off"
      onChange={(event) => onChange(event.target.value)}
      {...rest}
    />
  );
}

export function CodeArea({ onChange, ...rest }: TextProps<"textarea">): ReactElement {
  return (
    <textarea
      className={classes(fields.input, styles.control, styles.code, styles.area)}
      spellCheck={false}
      autoCapitalize="off"
      onChange={(event) => onChange(event.target.value)}
      {...rest}
    />
  );
}

type SelectProps<Value extends string> = Omit<
  ComponentProps<"select">,
  "className" | "onChange"
> & {
  /** Each value's label, in the order shown. Only a map keeps that for values such as "2027". */
  options: Partial<Record<Value, string>> | Map<Value, string>;
  value: Value;
  onChange: (value: Value) => void;
};

export function Select<Value extends string>(props: SelectProps<Value>): ReactElement {
  const { options, onChange, ...rest } = props;
  const entries =
    options instanceof Map ? [...options] : Object.entries<string | undefined>(options);
  return (
    <div className={styles.select}>
      <select
        className={classes(fields.input, styles.control)}
        onChange={(event) => onChange(event.target.value as Value)}
        {...rest}
      >
        {entries.map(([value, label]) => (
          <option key={value} value={value}>
            {label}
          </option>
        ))}
      </select>
      <ChevronDown />
    </div>
  );
}

type CheckboxProps = { label: string; checked: boolean; onChange: (checked: boolean) => void };

export function Checkbox({ label, checked, onChange }: CheckboxProps): ReactElement {
  return (
    <label className={styles.checkbox}>
      <input
        type="checkbox"
        checked={checked}
        onChange={({ target }) => onChange(target.checked)}
      />
      {label}
    </label>
  );
}

/** Digits as a number. Anything else stays text, for the engine to say what is wrong with it. */
export function numberOrText(text: string): number | string {
  return /^\d{1,15}$/.test(text) ? Number(text) : text;
}
