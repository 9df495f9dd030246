import { useState, type ReactElement } from "react";
import type { AutomationSummary } from "../../api/generated";
import { toastFailure } from "../../components/toasts";
import { useStartRun } from "./actions";
import { RunNowDialog } from "./RunNowDialog";

type RunNow = {
  runNow: (automation: AutomationSummary) => void;
  busy: boolean;
  dialog: ReactElement | null;
};

/** Starts a run at once, or first asks when there is a file or a parameter to choose. */
export function useRunNow(): RunNow {
  const start = useStartRun(toastFailure);
  const [asking, setAsking] = useState<AutomationSummary | null>(null);

  function runNow(automation: AutomationSummary): void {
    const { name, folder, params } = automation;
    if (folder === null && params.length === 0) start.mutate({ name, file: null, params: {} });
    else setAsking(automation);
  }

  const dialog = asking && <RunNowDialog automation={asking} onClose={() => setAsking(null)} />;
  return { runNow, busy: start.isPending, dialog };
}
