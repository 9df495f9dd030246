import type { ComponentType, ReactElement } from "react";
import { useAction } from "../../api/hooks";
import type { PickerProps } from "../../components/NamePicker";
import { toastSuccess } from "../../components/toasts";
import { Setting } from "./Setting";
import { LABELS, refusalOf } from "./words";

type Props = {
  name: "mail_via" | "telegram_token";
  help: string;
  Picker: ComponentType<PickerProps>;
  value: string;
  /** The setting that stands for a name, if that is not the name itself. */
  wrap?: (name: string) => unknown;
};

/** Names a stored thing, and is saved as soon as one is chosen. */
export function PickedSetting({ name, help, Picker, value, wrap = String }: Props): ReactElement {
  const save = useAction("set_settings", { onSuccess: () => toastSuccess("Setting saved.") });
  const label = LABELS[name];
  return (
    <Setting label={label} help={help} error={refusalOf(save.error)} wide>
      <Picker
        label={label}
        value={value}
        onChange={(chosen) => save.mutate({ settings: { [name]: chosen && wrap(chosen) } })}
      />
    </Setting>
  );
}
