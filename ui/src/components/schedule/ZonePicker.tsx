import { Check } from "lucide-react";
import { useId, useState, type KeyboardEvent, type ReactElement } from "react";
import { useSnapshot } from "../../api/hooks";
import { Field, Input } from "../Form";
import styles from "./ZonePicker.module.css";
import { findZones, zoneLabel } from "./zones";

type Props = {
  label: string;
  /** Null is this computer's zone. */
  value: string | null;
  onChange: (zone: string) => void;
  error?: string;
};

function reveal(option: HTMLElement | null): void {
  option?.scrollIntoView({ block: "nearest" });
}

export function ZonePicker({ label, value, onChange, error }: Props): ReactElement {
  const list = useId();
  const zones = useSnapshot("list_zones", {});
  // Null while the list is closed.
  const [search, setSearch] = useState<string | null>(null);
  const [active, setActive] = useState(0);

  const local = zones.data?.local ?? "";
  const chosen = value ?? local;
  const all = [...new Set([chosen, local, ...(zones.data?.names ?? [])])].filter(Boolean);
  const found = search === null ? [] : findZones(all, search);

  function find(text: string): void {
    setSearch(text);
    setActive(0);
  }

  function choose(zone: string | undefined): void {
    if (zone === undefined) return;
    onChange(zone);
    setSearch(null);
  }

  function steer(event: KeyboardEvent): void {
    const keys: Partial<Record<string, () => void>> =
      search === null
        ? { ArrowDown: () => find("") }
        : {
            ArrowDown: () => setActive(Math.min(active + 1, found.length - 1)),
            ArrowUp: () => setActive(Math.max(active - 1, 0)),
            Enter: () => choose(found[active]),
            Escape: () => setSearch(null),
          };
    const act = keys[event.key];
    if (!act) return;
    // Otherwise Enter would submit a dialog around it, and Escape would close it.
    event.preventDefault();
    act();
  }

  return (
    <Field label={label} error={error ?? zones.error?.message}>
      {(control) => (
        <div className={styles.picker}>
          <Input
            {...control}
            role="combobox"
            aria-autocomplete="list"
            aria-expanded={found.length > 0}
            aria-controls={list}
            aria-activedescendant={found.length > 0 ? `${list}-${active}` : undefined}
            placeholder="Search by city or region"
            value={search ?? zoneLabel(chosen)}
            onChange={find}
            onFocus={(event) => event.target.select()}
            onClick={() => find(search ?? "")}
            onBlur={() => setSearch(null)}
            onKeyDown={steer}
          />
          {search !== null && (
            // A press must not take the focus, which would close the list before the click.
            <div
              className={styles.popup}
              onMouseDown={(event) => event.preventDefault()}
              ref={reveal}
            >
              {found.length === 0 && <p role="status">No zone matches. Try a large city nearby.</p>}
              <ul id={list} role="listbox" aria-label={label} hidden={found.length === 0}>
                {found.map((zone, index) => (
                  <li
                    key={zone}
                    id={`${list}-${index}`}
                    ref={index === active ? reveal : undefined}
                    role="option"
                    aria-selected={index === active}
                    onClick={() => choose(zone)}
                  >
                    <span className="truncate">{zoneLabel(zone)}</span>
                    {zone === local && <span className="caption">This computer</span>}
                    {zone === chosen && <Check />}
                  </li>
                ))}
              </ul>
            </div>
          )}
        </div>
      )}
    </Field>
  );
}
