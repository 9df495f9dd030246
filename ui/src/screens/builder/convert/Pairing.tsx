import { ListPlus, Plus } from "lucide-react";
import { useRef, type ReactElement } from "react";
import { Button } from "../../../components/Button";
import { Row } from "../../../components/Form";
import { Fold, Section } from "../../../components/Section";
import { textOf } from "../draft/adopt";
import { Hint, Template } from "../forms/fields";
import { useField, useScope } from "../forms/scope";
import styles from "./Pairing.module.css";
import { PairRow } from "./PairRow";
import { mapOf, pairsOf, pathsOf, unpaired, withPaths, type ColumnPath, type Pair } from "./pairs";

/** A step's `map`, as pairs of columns and as text. The text is all that is kept. */
export function Pairing(): ReactElement {
  const { value, error } = useField("map");
  const pairs = pairsOf(textOf(value));
  return (
    <>
      <Section title="Columns to write">
        {pairs ? (
          <Pairs pairs={pairs} />
        ) : (
          <Hint>The expression below does more than pair columns, so it is edited as text.</Hint>
        )}
      </Section>
      <Fold title="As an expression" hasMistake={pairs === null || error !== undefined}>
        <Template
          name="map"
          label="Each record becomes"
          kind="expression"
          placeholder={'{"id": data.order}'}
          multiline
        />
      </Fold>
    </>
  );
}

function Pairs({ pairs }: { pairs: Pair[] }): ReactElement {
  const { set, context } = useScope();
  const list = useRef<HTMLOListElement>(null);
  const paths = context.sample.line === null ? [] : pathsOf(context.sample.data);
  const free = unpaired(pairs, paths);
  const change = (next: Pair[], part: string): void => set("map", mapOf(next) || undefined, part);
  const add = (more: ColumnPath[]): void => change(withPaths(pairs, more), `add ${pairs.length}`);

  function move(pair: Pair, from: number, by: 1 | -1): void {
    const to = from + by;
    if (to < 0 || to >= pairs.length) return;
    change(pairs.toSpliced(from, 1).toSpliced(to, 0, pair), `move ${from} ${to}`);
    // The focus goes along, so that the same key moves it further.
    list.current?.children[to]?.querySelector<HTMLElement>(`[data-move="${by}"]`)?.focus();
  }

  return (
    <>
      {pairs.length === 0 ? (
        <Hint>All of them, as they are. Add columns to choose, rename or reorder them.</Hint>
      ) : (
        <div>
          <p className={styles.legend} aria-hidden>
            <span>Write as</span>
            <span>From</span>
          </p>
          <ol ref={list} className={styles.pairs} aria-label="Columns to write">
            {pairs.map((pair, index) => (
              <PairRow
                key={index}
                {...{ pair, paths }}
                number={index + 1}
                onChange={(next) => change(pairs.with(index, next), `edit ${index}`)}
                onMove={(by) => move(pair, index, by)}
                onRemove={() => change(pairs.toSpliced(index, 1), `remove ${pairs.length}`)}
              />
            ))}
          </ol>
        </div>
      )}
      <Row>
        <Button
          icon={Plus}
          onClick={() => add([free[0] ?? paths[0] ?? [`column_${pairs.length + 1}`]])}
        >
          Add column
        </Button>
        <Button icon={ListPlus} disabled={free.length === 0} onClick={() => add(free)}>
          Take all
        </Button>
      </Row>
    </>
  );
}
