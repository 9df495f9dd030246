import { Play } from "lucide-react";
import type { ReactElement } from "react";
import type { AutomationSummary } from "../../api/generated";
import { Button } from "../../components/Button";
import { useRunNow } from "./useRunNow";

type Props = { automation: AutomationSummary; onSendFiles?: () => void };

export function RunNowButton({ automation, onSendFiles }: Props): ReactElement {
  const { runNow, busy, dialog } = useRunNow(onSendFiles);
  const label = `Run now: ${automation.name}`;
  return (
    <>
      <Button icon={Play} busy={busy} aria-label={label} onClick={() => runNow(automation)}>
        Run now
      </Button>
      {dialog}
    </>
  );
}
