import type { ReactElement } from "react";
import type { StepReport } from "../../api/generated";
import { Callout } from "../../components/Callout";
import { CodeBlock } from "../../components/CodeBlock";
import { Message } from "../../components/Message";
import { StatusIcon } from "../../components/Status";
import { Duration } from "../../components/Time";
import { stepKind } from "./stepKinds";
import { StepResult } from "./StepResult";
import styles from "./StepTimeline.module.css";
import { summarizeLines } from "./words";

export function StepTimeline({ steps }: { steps: StepReport[] }): ReactElement {
  // A step in a loop repeats its id, and steps are only ever added at the end.
  return (
    <ol>
      {steps.map((step, index) => (
        <Step key={index} step={step} />
      ))}
    </ol>
  );
}

function Step({ step }: { step: StepReport }): ReactElement {
  const { icon: Icon, label } = stepKind(step.type);
  const sent = step.type === "command" ? "Command line" : "Request";
  return (
    <li className={styles.step}>
      <span className={styles.marker}>
        <Icon />
      </span>
      <div className={styles.content}>
        <div className={styles.heading}>
          <strong>{step.name ?? label}</strong>
          {step.name !== null && <span className="caption">{label}</span>}
          <span className={styles.measures}>
            {step.lines && `${summarizeLines(step.lines)} · `}
            <Duration from={step.started_at} to={step.finished_at} />
          </span>
          <StatusIcon status={step.status} />
        </div>
        {step.path !== null && <code className={styles.path}>{step.path}</code>}
        {step.request !== null && (
          <details>
            <summary className="caption">{sent}</summary>
            <CodeBlock label={sent}>{step.request}</CodeBlock>
          </details>
        )}
        {step.error !== null && (
          <Callout tone={step.status === "failed" ? "danger" : "neutral"}>
            <Message text={step.error} />
          </Callout>
        )}
        <StepResult step={step} />
      </div>
    </li>
  );
}
