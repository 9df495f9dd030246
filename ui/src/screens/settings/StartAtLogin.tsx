import { useMutation, useQuery } from "@tanstack/react-query";
import type { ReactElement } from "react";
import { setStartAtLogin, startsAtLogin } from "../../api/shell";
import { Switch } from "../../components/Switch";
import { Setting } from "./Setting";

const LABEL = "Start at login";

export function StartAtLogin(): ReactElement {
  const current = useQuery({ queryKey: ["starts_at_login"], queryFn: startsAtLogin });
  const change = useMutation({ mutationFn: setStartAtLogin, onSettled: () => current.refetch() });
  return (
    <Setting
      label={LABEL}
      help="Opens Filewright when you log in to this computer, so that no file has to wait."
      error={(change.error ?? current.error)?.message}
    >
      <Switch
        label={LABEL}
        on={current.data === true}
        disabled={current.isPending}
        onChange={(on) => change.mutate(on)}
      />
    </Setting>
  );
}
