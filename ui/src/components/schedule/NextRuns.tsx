import { CalendarClock, TriangleAlert } from "lucide-react";
import type { ReactElement } from "react";
import type { Upcoming } from "../../api/generated";
import styles from "./NextRuns.module.css";
import { formatInZone, formatRunDay, formatRunTime, VIEWER_ZONE, zoneLabel } from "./zones";

type Props = {
  check: { answer: Upcoming | null; error: Error | null };
  zone: string | null;
  heading?: string;
};

/** A schedule in words, and its next times in the viewer's zone. */
export function NextRuns({ check, zone, heading = "Next runs" }: Props): ReactElement {
  const upcoming = check.error ? null : check.answer;
  return (
    <div className={styles.card} role="group" aria-label={heading}>
      <p className={styles.sentence} aria-live="polite">
        <CalendarClock />
        {upcoming?.description ?? (
          <span className="muted">
            {check.error && "No times until the schedule is corrected."}
          </span>
        )}
      </p>
      {upcoming && (
        <div className={styles.runs}>
          <p className="caption">
            {upcoming.next.length > 0
              ? `${heading}, in your time (${zoneLabel(VIEWER_ZONE)})`
              : "No run is left to come."}
          </p>
          <ol>
            {upcoming.next.map((at, index) => (
              <NextRun key={at} at={at} zone={zone} note={upcoming.notes[index] ?? null} />
            ))}
          </ol>
        </div>
      )}
    </div>
  );
}

type RunProps = { at: string; zone: string | null; note: string | null };

function NextRun({ at, zone, note }: RunProps): ReactElement {
  const instant = Date.parse(at);
  return (
    <li>
      <time dateTime={at} title={formatInZone(instant, zone ?? VIEWER_ZONE)}>
        <span>{formatRunDay(instant)}</span> <span>{formatRunTime(instant)}</span>
      </time>
      {note !== null && (
        <p className={styles.note}>
          <TriangleAlert />
          {note}
        </p>
      )}
    </li>
  );
}
