import { useState, type ComponentType, type ReactElement, type ReactNode } from "react";
import { messageAt } from "../../../api/faults";
import type { TemplateKind } from "../../../api/generated";
import { Field, FieldError, Input, numberOrText, Select } from "../../../components/Form";
import type { PickerProps } from "../../../components/NamePicker";
import { DurationField } from "../../../components/schedule/DurationField";
import { Fold } from "../../../components/Section";
import { Switch } from "../../../components/Switch";
import { TemplateField } from "../../../components/template/TemplateField";
import { SecretPicker } from "../../library/pickers";
import { isFields, textOf } from "../draft/adopt";
import styles from "./Forms.module.css";
import { useField, useScope } from "./scope";

export type Named = { name: string; label: string };

/** An emptied field is left out of the draft, unless it is `required`. */
export type Typed = Named & { placeholder?: string; required?: boolean };

export function useText({ name, required }: Typed): {
  value: string;
  onChange: (text: string) => void;
  error?: string;
} {
  const { value, set, error } = useField(name);
  const onChange = (text: string): void => set(text === "" && !required ? undefined : text);
  return { value: textOf(value), onChange, error };
}

export function Text(props: Typed & { code?: boolean }): ReactElement {
  const { error, ...text } = useText(props);
  const { label, placeholder, code } = props;
  return (
    <Field label={label} error={error}>
      {(control) => <Input {...control} {...text} {...{ placeholder, code }} />}
    </Field>
  );
}

export function Template(
  props: Typed & { kind?: TemplateKind; multiline?: boolean },
): ReactElement {
  const { label, placeholder, multiline, kind = "template" } = props;
  const { context } = useScope();
  return (
    <TemplateField {...useText(props)} {...{ label, placeholder, multiline, kind, context }} />
  );
}

/** What is not a whole number goes to the core as typed, which says what is wrong with it. */
export function Count({ name, label, placeholder }: Typed): ReactElement {
  const { value, set, error } = useField(name);
  const onChange = (text: string): void => set(text === "" ? undefined : numberOrText(text));
  return (
    <Field label={label} error={error}>
      {(control) => (
        <Input
          {...control}
          inputMode="numeric"
          value={textOf(value)}
          {...{ placeholder, onChange }}
        />
      )}
    </Field>
  );
}

/** Words with commas between them. */
export function Words(props: Typed & { numeric?: boolean }): ReactElement {
  const { name, label, placeholder, numeric } = props;
  const { value, set, error } = useField(name);
  const [typed, setTyped] = useState("");
  const split = (text: string): string[] => text.split(",").flatMap((word) => word.trim() || []);
  const stored = Array.isArray(value) ? value.map(textOf).join(", ") : textOf(value);
  // What was typed stays while it means the same, or a comma would vanish as it is typed.
  const shown = split(typed).join(", ") === stored ? typed : stored;
  function onChange(text: string): void {
    setTyped(text);
    const words = split(text).map((word) => (numeric ? numberOrText(word) : word));
    set(words.length > 0 ? words : undefined);
  }
  return (
    <Field label={label} error={error}>
      {(control) => <Input {...control} value={shown} {...{ placeholder, onChange }} />}
    </Field>
  );
}

/** The first option is the default, and is left out of the draft. */
export function Choice(props: Named & { options: Record<string, string> }): ReactElement {
  const { value, set, error } = useField(props.name);
  // A key of digits comes before all others.
  const [first = ""] = "" in props.options ? [""] : Object.keys(props.options);
  const chosen = textOf(value) || first;
  const options = chosen in props.options ? props.options : { ...props.options, [chosen]: chosen };
  const onChange = (next: string): void => set(next === first ? undefined : next);
  return (
    <Field label={props.label} error={error}>
      {(control) => <Select {...control} value={chosen} {...{ options, onChange }} />}
    </Field>
  );
}

/** One of the names found in the sample. Without any, it is typed. */
export function OneOf(props: Named & { unset: string; choices?: string[] }): ReactElement {
  const { name, label, unset, choices = [] } = props;
  const { error, ...text } = useText(props);
  if (choices.length === 0) return <Text {...{ name, label }} placeholder={unset} />;
  const names = ["", ...choices, text.value];
  const options = new Map(names.map((each) => [each, each || unset]));
  return (
    <Field label={label} error={error}>
      {(control) => <Select {...control} {...text} options={options} />}
    </Field>
  );
}

type SwitchProps = { label: string; on: boolean; onChange: (on: boolean) => void };

function SwitchRow(props: SwitchProps): ReactElement {
  return (
    <label className={styles.toggle}>
      {props.label}
      <Switch {...props} />
    </label>
  );
}

/** `unset` is what the core assumes without the field. */
export function Toggle(props: Named & { unset?: boolean }): ReactElement {
  const { name, label, unset = false } = props;
  const { value, set, error } = useField(name);
  return (
    <div>
      <SwitchRow
        label={label}
        on={typeof value === "boolean" ? value : unset}
        onChange={(on) => set(on === unset ? undefined : on)}
      />
      <FieldError error={error} />
    </div>
  );
}

/** A field whose control has no empty state. Switched on, it starts as `blank`. */
export function Optional(props: Named & { blank: unknown; children: ReactNode }): ReactElement {
  const { name, label, blank, children } = props;
  const { value, set } = useField(name);
  return (
    <>
      <SwitchRow label={label} on={value != null} onChange={(on) => set(on ? blank : undefined)} />
      {value != null && children}
    </>
  );
}

export function Duration(props: Named & { unset: string; fine?: boolean }): ReactElement {
  const { name, unset, ...field } = props;
  const { value, set, error } = useField(name);
  return <DurationField {...field} value={textOf(value) || unset} onChange={set} error={error} />;
}

/** The name of something stored, such as a key. */
export function Picked(props: Typed & { Picker: ComponentType<PickerProps> }): ReactElement {
  const { label, Picker } = props;
  const { error, ...text } = useText(props);
  return (
    <Field label={label} error={error}>
      {(control) => <Picker {...text} {...{ control, label }} />}
    </Field>
  );
}

/** Stands for a secret's own value, which only YAML can put in a draft. It is never shown. */
const WRITTEN_OUT = "(written in the YAML)";

export function Secret({ name, label, required, hint }: Typed & { hint?: string }): ReactElement {
  const { value, set, error } = useField(name);
  const chosen = isFields(value) ? textOf(value.secret) : textOf(value) && WRITTEN_OUT;
  const onChange = (secret: string): void => set(secret ? { secret } : required ? "" : undefined);
  return (
    <Field {...{ label, hint, error }}>
      {(control) => <SecretPicker {...{ control, label, onChange }} value={chosen} />}
    </Field>
  );
}

export function Hint({ children }: { children: ReactNode }): ReactElement {
  return <p className="caption">{children}</p>;
}

type MoreProps = { title: string; names: string[]; startsOpen?: boolean; children: ReactNode };

/** Fields that few people need. It opens by itself when one of `names` has a mistake. */
export function More({ names, ...fold }: MoreProps): ReactElement {
  const { faults } = useScope();
  return <Fold {...fold} hasMistake={names.some((name) => messageAt(faults, name))} />;
}

/** As `More`, and it starts open if one of `names` is set. */
export function Rare(props: Omit<MoreProps, "startsOpen">): ReactElement {
  const { values } = useScope();
  return <More {...props} startsOpen={props.names.some((name) => values[name] !== undefined)} />;
}
