import type { KeyboardEvent, ReactElement } from "react";
import styles from "./TabList.module.css";

const MOVES: Partial<Record<string, number>> = { ArrowLeft: -1, ArrowRight: 1 };

type Props<Tab extends string> = {
  label: string;
  /** Each one's name. */
  tabs: Record<Tab, string>;
  tab: Tab;
  autoFocus?: boolean;
  onChange: (tab: Tab) => void;
};

export function TabList<Tab extends string>(props: Props<Tab>): ReactElement {
  const { label, tabs: names, tab, autoFocus, onChange } = props;
  const tabs = Object.keys(names) as Tab[];

  function move(event: KeyboardEvent<HTMLElement>): void {
    const by = MOVES[event.key];
    if (by === undefined) return;
    const next = (tabs.indexOf(tab) + by + tabs.length) % tabs.length;
    event.currentTarget.querySelectorAll("button")[next]?.focus();
    onChange(tabs[next] ?? tab);
  }

  return (
    <div className={styles.tabs} role="tablist" aria-label={label} onKeyDown={move}>
      {tabs.map((each) => (
        <button
          key={each}
          type="button"
          role="tab"
          aria-selected={each === tab}
          tabIndex={each === tab ? 0 : -1}
          autoFocus={autoFocus && each === tab}
          onClick={() => onChange(each)}
        >
          {names[each]}
        </button>
      ))}
    </div>
  );
}
