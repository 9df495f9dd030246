import { DatabaseBackup } from "lucide-react";
import type { ReactElement } from "react";
import { useAction } from "../../api/hooks";
import { Button } from "../../components/Button";
import { toastSuccess } from "../../components/toasts";
import { Setting } from "./Setting";

export function BackUp(): ReactElement {
  const backUp = useAction("back_up");
  const onSuccess = (file: string): void => toastSuccess(`Saved ${file}`);
  return (
    <Setting
      label="Backup"
      help="One file in Downloads with your automations, history and secrets, so keep it safe. To bring it back, quit Filewright and run “filewright restore FILE”."
      error={backUp.error?.message}
    >
      <Button
        icon={DatabaseBackup}
        busy={backUp.isPending}
        onClick={() => backUp.mutate({ to: null, with_key: true }, { onSuccess })}
      >
        Back up now
      </Button>
    </Setting>
  );
}
