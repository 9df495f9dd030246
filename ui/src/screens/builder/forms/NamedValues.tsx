import { Plus, X } from "lucide-react";
import { useState, type ReactElement, type ReactNode } from "react";
import { Button } from "../../../components/Button";
import { FieldError, Input, Row } from "../../../components/Form";
import { isFields } from "../draft/adopt";
import type { Named } from "./fields";
import styles from "./Forms.module.css";
import { useField } from "./scope";

type Entry = [name: string, value: unknown];

type Props = Named & {
  /** What one entry is called. */
  noun: string;
  /** The value of a new entry. */
  blank: unknown;
  /** Puts each value below its name, for a control that needs the width. */
  stacked?: boolean;
  /** The control for one value. `row` is such as "column 2". */
  children: (value: unknown, set: (value: unknown) => void, row: string) => ReactNode;
};

function repeatedName(entries: Entry[]): string | undefined {
  const names = entries.map(([name]) => name);
  return names.find((name, index) => name !== "" && names.indexOf(name) < index);
}

function isEntry(value: unknown): value is Entry {
  return Array.isArray(value) && typeof value[0] === "string";
}

function entriesOf(value: unknown): Entry[] {
  return Array.isArray(value) ? value.filter(isEntry) : Object.entries(isFields(value) ? value : {});
}

/** An entry counts once it has a name. With one name twice they stay a list, which cannot be saved. */
function objectOf(entries: Entry[]): object | undefined {
  const named = entries.filter(([name]) => name !== "");
  if (repeatedName(named) !== undefined) return named;
  return named.length > 0 ? Object.fromEntries(named) : undefined;
}

/** An object whose keys the user names, one row for each. */
export function NamedValues(props: Props): ReactElement {
  const { name, label, noun, blank, stacked, children } = props;
  const { value, set, error } = useField(name);
  const [typed, setTyped] = useState<Entry[]>([]);
  // What was typed stays while it means the same, or a row would vanish as its name is typed.
  const isSame = JSON.stringify(objectOf(typed)) === JSON.stringify(value);
  const entries = isSame ? typed : entriesOf(value);
  const repeated = repeatedName(entries);
  function change(next: Entry[]): void {
    setTyped(next);
    set(objectOf(next));
  }
  return (
    <fieldset className={styles.list}>
      <legend>{label}</legend>
      {entries.map(([key, held], index) => {
        const row = `${noun} ${index + 1}`;
        const control = children(held, (next) => change(entries.with(index, [key, next])), row);
        return (
          <div key={index} className={stacked ? styles.entry : undefined}>
            <Row>
              <Input
                aria-label={`Name of ${row}`}
                placeholder="Name"
                value={key}
                onChange={(next) => change(entries.with(index, [next, held]))}
              />
              {!stacked && control}
              <Button
                variant="ghost"
                icon={X}
                aria-label={`Remove ${row}`}
                onClick={() => change(entries.toSpliced(index, 1))}
              />
            </Row>
            {stacked && control}
          </div>
        );
      })}
      <div>
        <Button icon={Plus} onClick={() => change([...entries, ["", blank]])}>
          {`Add ${noun}`}
        </Button>
        <FieldError error={repeated === undefined ? error : `“${repeated}” is named twice.`} />
      </div>
    </fieldset>
  );
}
