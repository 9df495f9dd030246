import { useEffect, type ReactElement } from "react";
import { useRunNow } from "../../screens/automations/useRunNow";
import { Palette } from "./Palette";

type Props = { open: boolean; onOpenChange: (open: boolean) => void };

/** The palette on Ctrl+K, and what its commands go on to ask once it has closed. */
export function Commands({ open, onOpenChange }: Props): ReactElement {
  const { runNow, dialog } = useRunNow();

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

  return (
    <>
      {open && <Palette onRunNow={runNow} onClose={() => onOpenChange(false)} />}
      {dialog}
    </>
  );
}
