import { CalendarDays, ChevronLeft, ChevronRight, Plus } from "lucide-react";
import { useState, type ReactElement } from "react";
import { builderOf, useNavigate } from "../../app/route";
import { Button } from "../../components/Button";
import { Screen } from "../../components/Screen";
import { Notice, Pending } from "../../components/States";
import styles from "./Calendar.module.css";
import { DayCell } from "./DayCell";
import type { Span } from "./period";
import { usePlans } from "./usePlans";

const SPANS: [Span, string][] = [
  ["week", "Week"],
  ["month", "Month"],
];
const dates = new Intl.DateTimeFormat(undefined, { dateStyle: "medium" });
const weekday = new Intl.DateTimeFormat(undefined, { weekday: "short" });
const ZONE = dates.resolvedOptions().timeZone.replaceAll("_", " ");

export function CalendarScreen(): ReactElement {
  const navigate = useNavigate();
  const [{ span, page }, show] = useState<{ span: Span; page: number }>({ span: "week", page: 0 });
  const period = usePlans(span, page);
  const days = period.data?.days ?? [];
  const [first, last] = [days[0], days.at(-1)];

  function body(): ReactElement {
    if (!period.isSuccess) return <Pending query={period} what="the calendar" />;
    if (days.every(({ plans }) => plans.length === 0)) {
      const add = (
        <Button icon={Plus} onClick={() => navigate(builderOf(null))}>
          New automation
        </Button>
      );
      return (
        <Notice icon={CalendarDays} title="Nothing is scheduled on these days" action={add}>
          Automations that run on a schedule appear here while they are switched on. Those that wait
          for a file do not.
        </Notice>
      );
    }
    return (
      <div className={styles.calendar} data-span={period.data.span}>
        <div className={styles.weekdays} aria-hidden>
          {days.slice(0, 7).map(({ date }) => (
            <span key={date.getDay()}>{weekday.format(date)}</span>
          ))}
        </div>
        <ol className={styles.days} aria-label="Days">
          {days.map((day) => (
            <DayCell key={day.date.getTime()} day={day} />
          ))}
        </ol>
      </div>
    );
  }

  const tools = (
    <>
      <p className={styles.range} aria-live="polite">
        {first && last && dates.formatRange(first.date, last.date)}
        <span className="caption">{ZONE} time</span>
      </p>
      <Button
        icon={ChevronLeft}
        aria-label="Earlier"
        title="Earlier"
        disabled={page === 0}
        onClick={() => show({ span, page: page - 1 })}
      />
      <Button onClick={() => show({ span, page: 0 })}>Today</Button>
      <Button
        icon={ChevronRight}
        aria-label="Later"
        title="Later"
        onClick={() => show({ span, page: page + 1 })}
      />
      <div className={styles.spans} role="group" aria-label="Show">
        {SPANS.map(([value, label]) => (
          <button
            key={value}
            type="button"
            aria-pressed={value === span}
            onClick={() => show({ span: value, page: 0 })}
          >
            {label}
          </button>
        ))}
      </div>
    </>
  );
  return (
    <Screen title="Calendar" tools={tools}>
      {body()}
    </Screen>
  );
}
