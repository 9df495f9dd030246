import { CircleStop } from "lucide-react";
import type { ReactElement } from "react";
import type { Run, RunStatus } from "../../api/generated";
import { useAction } from "../../api/hooks";
import { Button } from "../../components/Button";
import { toastFailure } from "../../components/toasts";

const UNFINISHED: RunStatus[] = ["queued", "running", "waiting"];

export function HaltButton({ run: { id, status } }: { run: Run }): ReactElement | null {
  const halt = useAction("halt", { onError: toastFailure });
  if (!UNFINISHED.includes(status)) return null;
  // A step can take a moment to stop after the engine has agreed.
  return (
    <Button
      icon={CircleStop}
      data-apart
      busy={halt.isPending || halt.isSuccess}
      onClick={() => halt.mutate({ id })}
    >
      Halt
    </Button>
  );
}
