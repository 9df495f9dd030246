import { Play } from "lucide-react";
import { useState, type ReactElement } from "react";
import type { AutomationSummary } from "../../api/generated";
import { Button } from "../../components/Button";
import { toastFailure } from "../../components/toasts";
import { useStartRun } from "./actions";
import { RunNowDialog } from "./RunNowDialog";

/** Starts a run at once, or first asks for a file when the automation watches a folder. */
export function RunNowButton({ automation }: { automation: AutomationSummary }): ReactElement {
  const { name, folder } = automation;
  const start = useStartRun(toastFailure);
  const [asking, setAsking] = useState(false);

  function runNow(): void {
    if (folder === null) start.mutate({ name, file: null, params: {} });
    else setAsking(true);
  }

  return (
    <>
      <Button icon={Play} busy={start.isPending} aria-label={`Run now: ${name}`} onClick={runNow}>
        Run now
      </Button>
      {asking && folder !== null && (
        <RunNowDialog name={name} folder={folder} onClose={() => setAsking(false)} />
      )}
    </>
  );
}
