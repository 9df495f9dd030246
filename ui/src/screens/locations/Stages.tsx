import { CircleDashed, ShieldQuestionMark } from "lucide-react";
import type { ReactElement } from "react";
import type { Location, Stage, Trial } from "../../api/generated";
import { Message } from "../../components/Message";
import { StatusIcon } from "../../components/Status";
import { adviceFor, checkpointsOf, keyToConfirm, withLabels } from "./advice";
import styles from "./Stages.module.css";

type Props = { location: Location; trial: Trial | undefined; busy: boolean };

/** How far a connection got, and what to do about the stage where it stopped. */
export function Stages({ location, trial, busy }: Props): ReactElement {
  const checkpoints = checkpointsOf(location);
  const error = trial?.error;
  const stopped = error ? (trial.stages.at(-1) ?? checkpoints[0]?.stage) : undefined;
  const asking = keyToConfirm(trial) !== null;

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
      {checkpoints.map((checkpoint, index) => (
        <li key={checkpoint.stage}>
          {iconOf(checkpoint.stage, index)}
          <span>{checkpoint.label}</span>
          {checkpoint.stage === stopped && error && !asking && (
            <div className={styles.advice}>
              <p>{adviceFor(location, checkpoint, error)}</p>
              <p className="caption">
                <Message text={withLabels(error.message)} />
              </p>
            </div>
          )}
        </li>
      ))}
    </ol>
  );
}
