import { useId, useState, type ReactElement } from "react";
import type { Settings } from "../../api/generated";
import { useAction } from "../../api/hooks";
import { Button } from "../../components/Button";
import { Input, numberOrText } from "../../components/Form";
import { toastSuccess } from "../../components/toasts";
import { useHold } from "../../lib/holds";
import { Setting } from "./Setting";
import { LABELS, refusalOf } from "./words";

type Props = {
  name: Exclude<keyof Settings, "enabled" | "mail_via" | "telegram_token">;
  settings: Settings;
  help: string;
  wide?: boolean;
};

/** Saved by Enter or its button, never by leaving it: a shorter history is deleted at once. */
export function TextSetting({ name, settings, help, wide }: Props): ReactElement {
  const stored = String(settings[name] ?? "");
  const [typed, setTyped] = useState<string | null>(null);
  useHold(typed !== null);
  const save = useAction("set_settings", {
    onSuccess: () => {
      setTyped(null);
      toastSuccess("Setting saved.");
    },
  });

  function edit(text: string | null): void {
    setTyped(text === stored ? null : text);
    save.reset();
  }

  return (
    <form
      onSubmit={(event) => {
        event.preventDefault();
        if (typed === null) return;
        const value = name === "concurrent_runs" ? numberOrText(typed) : typed;
        save.mutate({ settings: { [name]: value } });
      }}
    >
      <TextRow
        {...{ name, help, wide }}
        value={typed ?? stored}
        error={save.error}
        canSave={typed !== null}
        busy={save.isPending}
        onEdit={edit}
      />
    </form>
  );
}

type RowProps = Omit<Props, "settings"> & {
  value: string;
  error: Error | null;
  canSave: boolean;
  busy: boolean;
  /** Null goes back to what is stored. */
  onEdit: (text: string | null) => void;
};

/** One line of text in a form of settings. */
export function TextRow(props: RowProps): ReactElement {
  const { name, help, wide, value, error, canSave, busy, onEdit } = props;
  const errorId = useId();
  const label = LABELS[name];
  return (
    <Setting {...{ label, help, errorId, wide }} error={refusalOf(error)}>
      <Input
        aria-label={label}
        aria-invalid={error !== null}
        aria-describedby={errorId}
        value={value}
        onChange={onEdit}
        onKeyDown={({ key }) => {
          if (key === "Escape") onEdit(null);
        }}
      />
      {canSave && (
        <Button type="submit" variant="primary" busy={busy}>
          Save
        </Button>
      )}
    </Setting>
  );
}
