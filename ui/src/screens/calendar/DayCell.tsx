import type { ReactElement } from "react";
import type { Planned } from "../../api/generated";
import { builderOf, useNavigate } from "../../app/route";
import styles from "./Calendar.module.css";
import type { Day } from "./usePlans";

const clock = new Intl.DateTimeFormat(undefined, { timeStyle: "short" });
const fullDate = new Intl.DateTimeFormat(undefined, { dateStyle: "full" });
const monthAndDay = new Intl.DateTimeFormat(undefined, { month: "short", day: "numeric" });

export function DayCell({ day: { date, plans, when } }: { day: Day }): ReactElement {
  return (
    <li
      className={styles.day}
      data-when={when}
      aria-label={fullDate.format(date)}
      aria-current={when === "today" ? "date" : undefined}
    >
      <span className={styles.date}>
        {date.getDate() === 1 ? monthAndDay.format(date) : date.getDate()}
      </span>
      {plans.map((plan) => (
        <Plan key={plan.automation} plan={plan} />
      ))}
    </li>
  );
}

/** All of one automation's runs on a day. */
function Plan({ plan: { automation, times, has_more } }: { plan: Planned }): ReactElement {
  const navigate = useNavigate();
  const clocks = times.map((time) => clock.format(new Date(time)));
  const count = `${clocks.length}${has_more ? "+" : ""}`;
  return (
    <button
      type="button"
      className={styles.plan}
      title={`${automation}\n${clocks.join(", ")}${has_more ? " and more" : ""}`}
      onClick={() => navigate(builderOf(automation))}
    >
      <span className={styles.name}>{automation}</span>
      <span className={styles.time}>
        <time dateTime={times[0]}>{clocks[0]}</time>
        {clocks.length > 1 && <span>{count} runs</span>}
      </span>
    </button>
  );
}
