import type { KeyboardEvent, ReactElement } from "react";
import styles from "../Builder.module.css";

const TABS = { flow: "Flow", files: "Files", runs: "Runs", yaml: "YAML" };
const MOVES: Partial<Record<string, number>> = { ArrowLeft: -1, ArrowRight: 1 };

export type Tab = keyof typeof TABS;

export function TabList({
  tab,
  onChange,
}: {
  tab: Tab;
  onChange: (tab: Tab) => void;
}): ReactElement {
  const tabs = Object.keys(TABS) as Tab[];

  function move(event: KeyboardEvent<HTMLElement>): void {
    const by = MOVES[event.key];
    if (by === undefined) return;
    const next = (tabs.indexOf(tab) + by + tabs.length) % tabs.length;
    event.currentTarget.querySelectorAll("button")[next]?.focus();
    onChange(tabs[next] ?? tab);
  }

  return (
    <div className={styles.tabs} role="tablist" aria-label="Views" onKeyDown={move}>
      {tabs.map((each) => (
        <button
          key={each}
          type="button"
          role="tab"
          aria-selected={each === tab}
          tabIndex={each === tab ? 0 : -1}
          onClick={() => onChange(each)}
        >
          {TABS[each]}
        </button>
      ))}
    </div>
  );
}
