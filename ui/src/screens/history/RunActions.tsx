import { ListRestart, PencilRuler, RotateCw } from "lucide-react";
import { useState, type ReactElement } from "react";
import type { Run } from "../../api/generated";
import { useAction, useLive } from "../../api/hooks";
import { useNavigate } from "../../app/route";
import { Button } from "../../components/Button";
import { ConfirmDialog } from "../../components/ConfirmDialog";
import { toastFailure } from "../../components/toasts";
import { counted } from "../../lib/text";
import { HaltButton } from "./HaltButton";
import styles from "./RunPane.module.css";

type Props = { run: Run; onOpen: (id: number) => void };

export function RunActions({ run, onOpen }: Props): ReactElement {
  const { id, automation, status, lines } = run;
  const navigate = useNavigate();
  const automations = useLive("list_automations", {}).data;
  const rerun = useAction("rerun", { onSuccess: (next) => onOpen(next), onError: toastFailure });
  const [asking, setAsking] = useState(false);

  if (automations?.every(({ name }) => name !== automation)) {
    return <p className="caption">This automation has been removed, so it cannot run again.</p>;
  }

  const isFinished = run.finished_at !== null;
  const hasLinesLeft = isFinished && status !== "succeeded" && lines.succeeded < lines.total;
  const repeatsWork = status === "succeeded" || lines.succeeded > 0;
  const start = (failed: boolean): void => {
    setAsking(false);
    if (!rerun.isPending) rerun.mutate({ id, failed });
  };

  return (
    <div className={styles.actions}>
      {hasLinesLeft && (
        <Button
          variant="primary"
          icon={ListRestart}
          title="Run only the lines that did not succeed"
          busy={rerun.isPending && rerun.variables.failed}
          onClick={() => start(true)}
        >
          {lines.failed > 0 ? "Rerun failed lines" : "Run remaining lines"}
        </Button>
      )}
      {isFinished && (
        <Button
          icon={RotateCw}
          title="Run all of it again, with the automation as it is now"
          busy={rerun.isPending && !rerun.variables.failed}
          onClick={() => (repeatsWork ? setAsking(true) : start(false))}
        >
          Rerun
        </Button>
      )}
      <Button
        icon={PencilRuler}
        title="Edit the automation with this run’s data as the sample"
        onClick={() => navigate({ screen: "builder", automation, run: id })}
      >
        Open in builder
      </Button>
      <HaltButton run={run} />
      {asking && (
        <ConfirmDialog
          title="Run all of it again?"
          verb="Rerun everything"
          busy={false}
          error={null}
          onConfirm={() => start(false)}
          onClose={() => setAsking(false)}
        >
          {lines.succeeded > 0 ? counted(lines.succeeded, "line") : "This run"} already succeeded.
          Whatever was sent then will be sent a second time.
        </ConfirmDialog>
      )}
    </div>
  );
}
