import { CircleDashed, ShieldQuestionMark } from "lucide-react";
import type { ReactElement } from "react";
import type { Location, Stage, Trial } from "../../api/generated";
import { Message } from "../../components/Message";
import { StatusIcon } from "../../components/Status";
import { adviceFor, stagesOf } from "./advice";
import styles from "./Stages.module.css";

type Props = { type: Location["type"]; trial: Trial | undefined; busy: boolean };

/** How far a connection got, and what to do about the stage where it stopped. */
export function Stages({ type, trial, busy }: Props): ReactElement {
  const stages = stagesOf(type);
  const error = trial?.error;
  const stopped = error ? (trial.stages.at(-1) ?? stages[0]?.[0]) : undefined;
  const asking = error?.code === "host_key";

  function iconOf(stage: Stage, index: number): ReactElement {
    if (busy && index === 0) return <StatusIcon status="running" />;
    if (stage === stopped && asking) {
      return <ShieldQuestionMark role="img" aria-label="To be confirmed" data-tone="warning" />;
    }
    if (stage === stopped) return <StatusIcon status="failed" />;
    if (trial?.stages.includes(stage)) return <StatusIcon status="succeeded" />;
    return <CircleDashed role="img" aria-label="Not tried" data-tone="neutral" />;
  }

  return (
    <ol className={styles.stages} aria-label="Stages" aria-live="polite" aria-busy={busy}>
      {stages.map(([stage, label], index) => (
        <li key={stage}>
          {iconOf(stage, index)}
          <span>{label}</span>
          {stage === stopped && error && !asking && (
            <div className={styles.advice}>
              <p>{adviceFor(stage, error)}</p>
              <p className="caption">
                <Message text={error.message} />
              </p>
            </div>
          )}
        </li>
      ))}
    </ol>
  );
}
