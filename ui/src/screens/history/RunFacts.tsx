import type { ReactElement, ReactNode } from "react";
import type { Particulars, Run } from "../../api/generated";
import { Duration, Time } from "../../components/Time";
import { formatSize } from "../../lib/text";
import styles from "./RunFacts.module.css";
import { HAPPENED, STARTED_BY } from "./words";

const PARTICULARS: [keyof Particulars, string][] = [
  ["virus", "Virus"],
  ["partner", "Partner"],
  ["from", "Mail from"],
  ["subject", "Subject"],
];

type Props = { run: Run; onOpen: (id: number) => void };

export function RunFacts({ run, onOpen }: Props): ReactElement {
  const original = run.rerun_of;
  const { file, size, moved_to, queued_at, started_at, finished_at, planned_at, wakes_at } = run;
  const isDeleted = run.event === "deleted";
  const happened = HAPPENED[run.event ?? "created"];
  return (
    <dl className={styles.facts}>
      {file !== null && (
        <Fact name={happened ? `${happened} file` : "File"}>
          <code>{file}</code>
          {size !== null && !isDeleted && <span className="caption">{formatSize(size)}</span>}
        </Fact>
      )}
      {PARTICULARS.filter(([key]) => run.particulars[key]).map(([key, name]) => (
        <Fact key={key} name={name}>
          {run.particulars[key]}
        </Fact>
      ))}
      {moved_to !== null && (
        <Fact name="Moved to">
          <code>{moved_to}</code>
        </Fact>
      )}
      {planned_at !== null && (
        <Fact name="Planned for">
          <Time at={planned_at} format="exact" />
        </Fact>
      )}
      <Fact name={started_at === null ? "Queued" : "Started"}>
        <Time at={started_at ?? queued_at} format="exact" />
        <span className="caption">{STARTED_BY[run.started_by]}</span>
      </Fact>
      {original !== null && (
        <Fact name="Rerun of">
          <button type="button" className={styles.link} onClick={() => onOpen(original)}>
            {`Run ${original}`}
          </button>
        </Fact>
      )}
      {run.status === "waiting" && wakes_at !== null && (
        <Fact name="Resumes at">
          <Time at={wakes_at} format="exact" />
        </Fact>
      )}
      {finished_at !== null && (
        <Fact name="Finished">
          <Time at={finished_at} format="exact" />
        </Fact>
      )}
      {started_at !== null && (
        <Fact name="Duration">
          <Duration from={started_at} to={finished_at} />
        </Fact>
      )}
    </dl>
  );
}

function Fact({ name, children }: { name: string; children: ReactNode }): ReactElement {
  return (
    <>
      <dt className="muted">{name}</dt>
      <dd>{children}</dd>
    </>
  );
}
