import * as Toolbar from "@radix-ui/react-toolbar";
import type { ReactElement } from "react";
import type { RunTick } from "../../api/generated";
import { historyOf, useNavigate } from "../../app/route";
import { STATUSES } from "../../components/Status";
import styles from "./RunTicks.module.css";

const SLOTS = 20;

type Props = { name: string; recent: RunTick[] };

/** The latest runs, newest on the right. They share one tab stop; the arrow keys move within. */
export function RunTicks({ name, recent }: Props): ReactElement {
  const navigate = useNavigate();
  const vacant = Array.from({ length: SLOTS - recent.length }, (_, slot) => (
    <span key={slot} className={styles.tick} />
  ));
  if (recent.length === 0) {
    return (
      <div className={styles.ticks} role="img" aria-label="No runs yet" title="No runs yet">
        {vacant}
      </div>
    );
  }
  // Right to left, so that the newest run comes first for the keyboard too.
  return (
    <Toolbar.Root className={styles.ticks} dir="rtl" loop={false} aria-label={`Runs of ${name}`}>
      {recent.map(({ id, status }) => {
        const { label, tone } = STATUSES[status];
        const text = `Run ${id}: ${label}`;
        return (
          <Toolbar.Button
            key={id}
            className={styles.tick}
            data-tone={tone}
            data-status={status}
            aria-label={text}
            title={text}
            onClick={() => navigate(historyOf(name, id))}
          />
        );
      })}
      {vacant}
    </Toolbar.Root>
  );
}
