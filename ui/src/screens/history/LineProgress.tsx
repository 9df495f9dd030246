import type { ReactElement } from "react";
import type { LineCounts } from "../../api/generated";
import { counted, formatNumber } from "../../lib/text";
import styles from "./LineProgress.module.css";

export function LineProgress({ lines }: { lines: LineCounts }): ReactElement {
  const { total, succeeded, failed } = lines;
  const done = succeeded + failed;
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
        </span>
      </p>
    </div>
  );
}
