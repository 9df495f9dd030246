import type { ReactElement, ReactNode } from "react";
import type { RunDetail } from "../../api/generated";
import { useLive } from "../../api/hooks";
import { Callout } from "../../components/Callout";
import { Pending } from "../../components/States";
import { StatusBadge } from "../../components/Status";
import { FailedLines } from "./FailedLines";
import { HaltButton } from "./HaltButton";
import { LineProgress } from "./LineProgress";
import { RunFacts } from "./RunFacts";
import styles from "./RunPane.module.css";
import { StepTimeline } from "./StepTimeline";

export function RunPane({ id }: { id: number }): ReactElement {
  const run = useLive("show_run", { id });
  return (
    <section className={styles.pane} aria-label="Run details" tabIndex={0}>
      {run.isSuccess ? <Report run={run.data} /> : <Pending query={run} what="this run" />}
    </section>
  );
}

function Report({ run }: { run: RunDetail }): ReactElement {
  const steps = run.steps.filter((step) => !step.on_error);
  const errorSteps = run.steps.filter((step) => step.on_error);
  return (
    <div className={styles.report}>
      <div className={styles.heading}>
        <h2>{run.automation}</h2>
        <StatusBadge status={run.status} />
        <span className="caption">Run {run.id}</span>
        <HaltButton key={run.id} run={run} />
      </div>
      {run.error !== null && (
        <Callout tone={run.status === "failed" ? "danger" : "neutral"}>{run.error}</Callout>
      )}
      <RunFacts run={run} />
      {run.lines.total > 0 && (
        <Part title="Lines">
          <LineProgress lines={run.lines} />
        </Part>
      )}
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
      {run.failed_lines.length > 0 && (
        <Part title="Failed lines">
          <FailedLines lines={run.failed_lines} total={run.lines.failed} />
        </Part>
      )}
    </div>
  );
}

function Part({ title, children }: { title: string; children: ReactNode }): ReactElement {
  return (
    <div className={styles.part}>
      <h3>{title}</h3>
      {children}
    </div>
  );
}
