import { useEffect, useState, type ReactElement } from "react";
import type { AutomationSummary } from "../../api/generated";
import { toastFailure } from "../../components/toasts";
import { useStartRun } from "../../screens/automations/actions";
import { RunNowDialog } from "../../screens/automations/RunNowDialog";
import { Palette } from "./Palette";

type Props = { open: boolean; onOpenChange: (open: boolean) => void };

/** The palette on Ctrl+K, and what its commands go on to ask once it has closed. */
export function Commands({ open, onOpenChange }: Props): ReactElement {
  const start = useStartRun(toastFailure);
  const [asking, setAsking] = useState<{ name: string; folder: string } | null>(null);

  useEffect(() => {
    function toggle(event: KeyboardEvent): void {
      if (event.key.toLowerCase() !== "k" || !(event.ctrlKey || event.metaKey)) return;
      // Leaving the screen would throw away what is typed in another dialog.
      if (event.shiftKey || (!open && document.querySelector("dialog[open]"))) return;
      event.preventDefault();
      onOpenChange(!open);
    }
    document.addEventListener("keydown", toggle, true);
    return () => document.removeEventListener("keydown", toggle, true);
  }, [open, onOpenChange]);

  function runNow({ name, folder }: AutomationSummary): void {
    if (folder === null) start.mutate({ name, file: null, params: {} });
    else setAsking({ name, folder });
  }

  return (
    <>
      {open && <Palette onRunNow={runNow} onClose={() => onOpenChange(false)} />}
      {asking && <RunNowDialog {...asking} onClose={() => setAsking(null)} />}
    </>
  );
}
