import { Check, Copy } from "lucide-react";
import { useState, type ReactElement } from "react";
import { Button } from "./Button";

const LABELS = { ready: "Copy", copied: "Copied", refused: "Select the text to copy it" };

export function CopyButton({ text }: { text: string }): ReactElement {
  const [state, setState] = useState<keyof typeof LABELS>("ready");

  async function copy(): Promise<void> {
    try {
      await navigator.clipboard.writeText(text);
      setState("copied");
    } catch {
      setState("refused");
    }
  }

  return (
    <Button icon={state === "copied" ? Check : Copy} onClick={() => void copy()} data-autofocus>
      <span aria-live="polite">{LABELS[state]}</span>
    </Button>
  );
}
