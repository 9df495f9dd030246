import { Play } from "lucide-react";
import type { ReactElement } from "react";
import type { AutomationSummary } from "../../api/generated";
import { Button } from "../../components/Button";
import { useRunNow } from "./useRunNow";

export function RunNowButton({ automation }: { automation: AutomationSummary }): ReactElement {
  const { runNow, busy, dialog } = useRunNow();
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
