import { Check, Copy } from "lucide-react";
import { useState, type ReactElement } from "react";
import { Button } from "./Button";

const LABELS = { ready: "Copy", copied: "Copied", refused: "Select the text to copy it" };

type Props = {
  text: string;
  /** Makes it a small button of this name, to stand beside a field. */
  label?: string;
};

export function CopyButton({ text, label }: Props): ReactElement {
  const [state, setState] = useState<keyof typeof LABELS>("ready");

  async function copy(): Promise<void> {
    try {
      await navigator.clipboard.writeText(text);
      setState("copied");
    } catch {
      setState("refused");
    }
  }

  const shared = { icon: state === "copied" ? Check : Copy, onClick: () => void copy() };
  if (label !== undefined) {
    const name = state === "ready" ? label : LABELS[state];
    return <Button {...shared} aria-label={name} title={name} />;
  }
  return (
    <Button {...shared} data-autofocus>
      <span aria-live="polite">{LABELS[state]}</span>
    </Button>
  );
}
