import type { ReactElement } from "react";
import { useLive } from "../../api/hooks";
import { NamePicker, type PickerProps } from "../../components/NamePicker";
import { KeyDialog } from "./KeyDialog";
import { ScriptDialog } from "./ScriptDialog";
import { SecretDialog } from "./SecretDialog";

export function SecretPicker(props: PickerProps): ReactElement {
  const choices = useLive("list_secrets", {}).data?.map(({ name, is_stored }) => ({
    name,
    note: !is_stored && "missing",
  }));
  return <NamePicker {...props} noun="secret" choices={choices} Adder={SecretDialog} />;
}

export function KeyPicker(props: PickerProps): ReactElement {
  const choices = useLive("list_keys", {}).data?.map(({ name, facts }) => ({
    name,
    note: facts ? (facts.is_private ? "private" : "public") : "missing",
  }));
  return <NamePicker {...props} noun="key" choices={choices} Adder={KeyDialog} />;
}

export function ScriptPicker(props: PickerProps): ReactElement {
  const choices = useLive("list_scripts", {}).data?.map(({ name, enabled }) => ({
    name,
    note: !enabled && "switched off",
  }));
  return <NamePicker {...props} noun="script" choices={choices} Adder={ScriptDialog} />;
}
