import { useState, type ReactElement } from "react";
import type { Run } from "../../api/generated";
import { counted, formatNumber } from "../../lib/text";
import { describePace, inLines, withReading } from "./pace";
import styles from "./Progress.module.css";

type Props = {
  run: Run;
  /** When its counts were read. */
  asOf: number;
};

export function LineProgress({ run, asOf }: Props): ReactElement {
  const { total, succeeded, failed } = run.lines;
  const done = succeeded + failed;
  const start = { at: Date.parse(run.started_at ?? run.queued_at), done: 0 };
  const [readings, setReadings] = useState([start]);
  if (readings.at(-1)?.at !== asOf) setReadings(withReading(readings, { at: asOf, done }));
  const pace = run.status === "running" ? describePace(readings, total, inLines) : null;
  const share = (count: number): string => `${(100 * count) / total}%`;
  return (
    <div className={styles.progress}>
      <div
        className={styles.bar}
        role="progressbar"
        aria-label="Lines done"
        aria-valuemax={total}
        aria-valuenow={done}
      >
        {succeeded > 0 && <span className={styles.succeeded} style={{ width: share(succeeded) }} />}
        {failed > 0 && <span className={styles.failed} style={{ width: share(failed) }} />}
      </div>
      <p className={styles.legend}>
        <span>
          {formatNumber(succeeded)} succeeded{failed > 0 && `, ${formatNumber(failed)} failed`}
        </span>
        <span className="muted">
          {formatNumber(done)} of {counted(total, "line")}
          {pace !== null && ` · ${pace}`}
        </span>
      </p>
    </div>
  );
}
