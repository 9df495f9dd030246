import { memo, type ReactElement } from "react";
import type { Run } from "../../api/generated";
import { StatusIcon, STATUSES } from "../../components/Status";
import { Time } from "../../components/Time";
import styles from "./RunSummary.module.css";
import { percentOf, useTransfers } from "./useTransfers";
import { HAPPENED, STARTED_BY, subjectOf, summarizeLines } from "./words";

/** A run's row in the list. The file leads, because that is what people come looking for. */
export const RunSummary = memo(function RunSummary({ run }: { run: Run }): ReactElement {
  const subject = subjectOf(run);
  const { partner, from } = run.particulars;
  const context = [HAPPENED[run.event ?? "created"], run.automation, partner ?? from];
  const [title, subtitle] =
    subject === null
      ? [run.automation, `Started ${STARTED_BY[run.started_by].toLowerCase()}`]
      : [subject, context.filter(Boolean).join(" · ")];
  const transfers = useTransfers(run);
  return (
    <>
      <StatusIcon status={run.status} />
      <div>
        <p className={styles.line}>
          <strong className="truncate" title={title}>
            {title}
          </strong>
          <span className="caption">
            <Time at={run.started_at ?? run.queued_at} format="short" />
          </span>
        </p>
        <p className={styles.line}>
          <span className="caption truncate">{subtitle}</span>
          <span className="caption">
            {run.lines.total > 0 ? summarizeLines(run.lines) : STATUSES[run.status].label}
            {transfers.length > 0 && ` · ${percentOf(transfers)}% transferred`}
          </span>
        </p>
      </div>
    </>
  );
});
