import { useState, type ReactElement } from "react";
import type { AutomationSummary } from "../../api/generated";
import { builderOf, useNavigate } from "../../app/route";
import { toastFailure } from "../../components/toasts";
import { useStartRun } from "./actions";
import { RunNowDialog } from "./RunNowDialog";

type RunNow = {
  runNow: (automation: AutomationSummary) => void;
  busy: boolean;
  dialog: ReactElement | null;
};

/**
 * Starts a run at once, or first asks when there is a file or a parameter to choose. An `upload`
 * trigger leads to Send files instead, by `onSendFiles` if its builder is open already.
 */
export function useRunNow(onSendFiles?: () => void): RunNow {
  const navigate = useNavigate();
  const start = useStartRun(toastFailure);
  const [asking, setAsking] = useState<AutomationSummary | null>(null);

  function runNow(automation: AutomationSummary): void {
    const { name, trigger_type, params } = automation;
    const needsNothing = ["schedule", "manual"].includes(trigger_type) && params.length === 0;
    if (needsNothing) start.mutate({ name, file: null, params: {} });
    else if (trigger_type !== "upload") setAsking(automation);
    else if (onSendFiles) onSendFiles();
    else navigate({ ...builderOf(name), tab: "files" });
  }

  const dialog = asking && <RunNowDialog automation={asking} onClose={() => setAsking(null)} />;
  return { runNow, busy: start.isPending, dialog };
}
