import type { ReactElement } from "react";
import type { Run } from "../../../api/generated";
import { useLive } from "../../../api/hooks";
import { historyOf, useNavigate } from "../../../app/route";
import { Button } from "../../../components/Button";
import { Message } from "../../../components/Message";
import { Pending } from "../../../components/States";
import { StatusBadge } from "../../../components/Status";
import { Time } from "../../../components/Time";
import { formatSize } from "../../../lib/text";
import { subjectOf } from "../../history/words";
import styles from "./Arrivals.module.css";

const MOST_SHOWN = 50;

/** The files that came last, each with its run as it goes. `none` says how the first will come. */
export function LatestFiles({ name, none }: { name: string; none: string }): ReactElement {
  const runs = useLive("list_runs", { automation: name, before: null, limit: MOST_SHOWN });
  if (!runs.data) return <Pending query={runs} what="the files" />;
  return (
    <>
      <h2>Latest files</h2>
      {runs.data.length === 0 ? (
        <p className="muted">None yet. {none}</p>
      ) : (
        <ul className={styles.rows} aria-label="Latest files">
          {runs.data.map((run) => (
            <RunRow key={run.id} run={run} />
          ))}
        </ul>
      )}
      {runs.data.length === MOST_SHOWN && <p className="caption">The Runs tab has earlier ones.</p>}
    </>
  );
}

function RunRow({ run }: { run: Run }): ReactElement {
  const navigate = useNavigate();
  const subject = subjectOf(run) ?? "No file";
  const facts = [run.size !== null && formatSize(run.size), run.particulars.from];
  return (
    <li>
      <div>
        <StatusBadge status={run.status} />
      </div>
      <div>
        <p className="truncate" title={subject}>
          {subject}
        </p>
        <p className="caption">
          <Time at={run.queued_at} format="short" />
          {facts.map((fact) => fact && ` · ${fact}`)}
        </p>
        {run.error !== null && (
          <p className="caption">
            <Message text={run.error} />
          </p>
        )}
      </div>
      <Button
        variant="ghost"
        aria-label={`Open run: ${subject}`}
        onClick={() => navigate(historyOf(run.automation, run.id))}
      >
        Open run
      </Button>
    </li>
  );
}
