import { useId, useState, type ReactElement } from "react";
import type { Settings } from "../../api/generated";
import { useAction } from "../../api/hooks";
import { Button } from "../../components/Button";
import { Input, numberOrText } from "../../components/Form";
import { toastSuccess } from "../../components/toasts";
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
  const errorId = useId();
  const stored = String(settings[name] ?? "");
  const [typed, setTyped] = useState<string | null>(null);
  const label = LABELS[name];
  const save = useAction("set_settings", {
    onSuccess: () => {
      setTyped(null);
      toastSuccess("Setting saved.");
    },
  });

  function edit(text: string | null): void {
    setTyped(text);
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
      <Setting {...{ label, help, errorId, wide }} error={refusalOf(save.error)}>
        <Input
          aria-label={label}
          aria-invalid={save.isError}
          aria-describedby={errorId}
          value={typed ?? stored}
          onChange={(text) => edit(text === stored ? null : text)}
          onKeyDown={({ key }) => {
            if (key === "Escape") edit(null);
          }}
        />
        {typed !== null && (
          <Button type="submit" variant="primary" busy={save.isPending}>
            Save
          </Button>
        )}
      </Setting>
    </form>
  );
}
