import type { ReactElement } from "react";
import type { RunDetail } from "../../api/generated";
import { useLive } from "../../api/hooks";
import { Callout } from "../../components/Callout";
import { Message } from "../../components/Message";
import { Pending } from "../../components/States";
import { StatusBadge } from "../../components/Status";
import { FailedLines } from "./FailedLines";
import { LineProgress } from "./LineProgress";
import { Part } from "./Part";
import { RunActions } from "./RunActions";
import { RunFacts } from "./RunFacts";
import { RunLog } from "./RunLog";
import styles from "./RunPane.module.css";
import { StepTimeline } from "./StepTimeline";
import { Transfers } from "./Transfers";

type Props = { id: number; onOpen: (id: number) => void };

export function RunPane({ id, onOpen }: Props): ReactElement {
  const run = useLive("show_run", { id });
  return (
    <section className={styles.pane} aria-label="Run details" tabIndex={0}>
      {run.isSuccess ? (
        <Report run={run.data} asOf={run.dataUpdatedAt} onOpen={onOpen} />
      ) : (
        <Pending query={run} what="this run" />
      )}
    </section>
  );
}

type ReportProps = Pick<Props, "onOpen"> & { run: RunDetail; asOf: number };

function Report({ run, asOf, onOpen }: ReportProps): ReactElement {
  const steps = run.steps.filter((step) => !step.on_error);
  const errorSteps = run.steps.filter((step) => step.on_error);
  return (
    <div className={styles.report}>
      <div className={styles.heading}>
        <h2>{run.automation}</h2>
        <StatusBadge status={run.status} />
        <span className="caption">Run {run.id}</span>
      </div>
      <RunActions run={run} onOpen={onOpen} />
      {run.error !== null && (
        <Callout tone={run.status === "failed" ? "danger" : "neutral"}>
          <Message text={run.error} />
        </Callout>
      )}
      <RunFacts run={run} onOpen={onOpen} />
      <Transfers run={run} />
      {run.lines.total > 0 && (
        <Part title="Lines">
          <LineProgress run={run} asOf={asOf} />
        </Part>
      )}
      {run.failed_lines.length > 0 && <FailedLines run={run} />}
      <Part title="Steps">
        {steps.length > 0 ? (
          <StepTimeline steps={steps} />
        ) : (
          <p className="muted">{run.finished_at ? "No step ran." : "No step has started yet."}</p>
        )}
      </Part>
      {errorSteps.length > 0 && (
        <Part title="After the failure">
          <div className={styles.errorLane}>
            <StepTimeline steps={errorSteps} />
          </div>
        </Part>
      )}
      <RunLog id={run.id} />
    </div>
  );
}
