import * as Toolbar from "@radix-ui/react-toolbar";
import { useState, type ReactElement } from "react";
import type { RunCounts, RunFilter } from "../../api/generated";
import { useLive } from "../../api/hooks";
import { counted, formatNumber } from "../../lib/text";
import { formatDay } from "../../lib/time";
import { daysAfter, type Period } from "./filters";
import styles from "./RunChart.module.css";

const DAYS = 30;
const NONE: RunCounts = { succeeded: 0, failed: 0, other: 0 };
/** From the bottom of a bar up. */
const KINDS = ["failed", "succeeded", "other"] as const;

const monthAndDay = new Intl.DateTimeFormat(undefined, { month: "short", day: "numeric" });

const totalOf = ({ succeeded, failed, other }: RunCounts): number => succeeded + failed + other;

function describe(days: RunCounts[]): string {
  const total = days.reduce((sum, day) => sum + totalOf(day), 0);
  const failed = days.reduce((sum, day) => sum + day.failed, 0);
  if (total === 0) return "No runs";
  return counted(total, "run") + (failed > 0 ? `, ${formatNumber(failed)} failed` : "");
}

type Props = {
  automation: string | null;
  filter: RunFilter;
  today: number;
  chosen: Period;
  onChoose: (period: Period) => void;
};

/** Runs by day. It leaves the time filter out, since it is where a day is chosen. */
export function RunChart({ automation, filter, today, chosen, onChoose }: Props): ReactElement {
  const midnights = Array.from({ length: DAYS + 1 }, (_, day) => daysAfter(today, day + 1 - DAYS));
  const params = {
    automation,
    filter: { ...filter, since: null, until: null },
    days: midnights.map((midnight) => new Date(midnight).toISOString()),
  };
  const { data: counts, isError } = useLive("count_runs", params, { keepLast: true });
  const [pointed, setPointed] = useState<number | null>(null);
  const days = midnights.slice(0, DAYS).map((start, index) => ({
    start,
    name: formatDay(start, today),
    runs: counts?.[index] ?? NONE,
  }));
  const tallest = Math.max(...days.map(({ runs }) => totalOf(runs)));
  const told = days.find(({ start }) => start === (pointed ?? chosen));

  return (
    <div className={styles.chart}>
      <p className={styles.ends}>
        <strong>{told?.name ?? `Last ${DAYS} days`}</strong>
        <span className="muted">
          {isError ? "Could not count the runs" : counts && describe(told ? [told.runs] : counts)}
        </span>
      </p>
      {/* Right to left, so that the keyboard starts at today. */}
      <Toolbar.Root
        className={styles.days}
        dir="rtl"
        loop={false}
        aria-label="Runs by day"
        onPointerLeave={() => setPointed(null)}
        onBlur={() => setPointed(null)}
      >
        {days.toReversed().map(({ start, name, runs }) => (
          <Toolbar.Button
            key={start}
            className={styles.day}
            aria-label={`${name}: ${describe([runs])}`}
            aria-pressed={start === chosen}
            onPointerEnter={() => setPointed(start)}
            onFocus={() => setPointed(start)}
            onClick={() => onChoose(start === chosen ? "any" : start)}
          >
            {KINDS.filter((kind) => runs[kind] > 0).map((kind) => (
              <span
                key={kind}
                data-kind={kind}
                style={{ height: `${(100 * runs[kind]) / tallest}%` }}
              />
            ))}
          </Toolbar.Button>
        ))}
      </Toolbar.Root>
      <p className={styles.legend} aria-hidden>
        <span>{monthAndDay.format(midnights[0])}</span>
        <span>
          <i data-kind="succeeded" /> Succeeded <i data-kind="failed" /> Failed
          <i data-kind="other" /> Other
        </span>
        <span>Today</span>
      </p>
    </div>
  );
}
