import { CalendarDays, ChevronDown, ListFilter, X } from "lucide-react";
import type { ReactElement } from "react";
import type { RunStatus } from "../../api/generated";
import { Button } from "../../components/Button";
import { SearchField } from "../../components/Fields";
import { ChoiceMenu } from "../../components/Menu";
import { STATUSES } from "../../components/Status";
import { formatDay } from "../../lib/time";
import styles from "./FilterBar.module.css";
import { isFiltered, NO_FILTERS, PERIODS, type Filters, type Period } from "./filters";

const ANY_STATE = { value: "", label: "Any state" };

function choices(labelled: Record<string, { label: string }>): (typeof ANY_STATE)[] {
  return Object.entries(labelled).map(([value, { label }]) => ({ value, label }));
}

type Props = { filters: Filters; today: number; onChange: (filters: Filters) => void };

export function FilterBar({ filters, today, onChange }: Props): ReactElement {
  const { status, period, file } = filters;
  const change = (part: Partial<Filters>): void => onChange({ ...filters, ...part });
  return (
    <div className={styles.bar} role="group" aria-label="Filters">
      <SearchField
        label="Search by file name"
        placeholder="File name"
        value={file}
        onChange={(text) => change({ file: text })}
      />
      <ChoiceMenu
        trigger={
          <Button icon={ListFilter} title="Filter by state" data-set={status !== null}>
            {status === null ? ANY_STATE.label : STATUSES[status].label}
            <ChevronDown />
          </Button>
        }
        choices={[ANY_STATE, ...choices(STATUSES)]}
        value={status ?? ANY_STATE.value}
        onChange={(value) => change({ status: value ? (value as RunStatus) : null })}
      />
      <ChoiceMenu
        trigger={
          <Button icon={CalendarDays} title="Filter by time" data-set={period !== "any"}>
            {typeof period === "number" ? formatDay(period, today) : PERIODS[period].label}
            <ChevronDown />
          </Button>
        }
        choices={choices(PERIODS)}
        value={String(period)}
        onChange={(value) => change({ period: value as Period })}
      />
      {isFiltered(filters) && (
        <Button variant="ghost" icon={X} onClick={() => onChange(NO_FILTERS)}>
          Clear filters
        </Button>
      )}
    </div>
  );
}
