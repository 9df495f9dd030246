import { useDraggable } from "@dnd-kit/core";
import { memo, useState, type ReactElement } from "react";
import { Button } from "../../../components/Button";
import { Dialog } from "../../../components/Dialog";
import { SearchField } from "../../../components/Fields";
import { Input } from "../../../components/Form";
import { stepKind } from "../../history/stepKinds";
import type { Edits } from "../draft/useEditor";
import { GROUPS } from "../forms/stepEntry";
import { blankStep, findSteps, STEPS, type StepType } from "../forms/steps";
import type { Dragged } from "./Dragging";
import styles from "./Palette.module.css";
import { StepTile } from "./Tile";

function NoMatch(): ReactElement {
  return <p className="caption">No step matches.</p>;
}

/** Drag a step into the flow, or click it to put it below the chosen card. */
export const Palette = memo(function Palette({ edits }: { edits: Edits }): ReactElement {
  const [search, setSearch] = useState("");
  const found = findSteps(search);
  const add = (type: StepType): void => edits.add(blankStep(type));
  return (
    <section className={styles.palette} aria-label="Steps to add">
      <form
        onSubmit={(event) => {
          event.preventDefault();
          if (search !== "" && found[0]) add(found[0]);
          setSearch("");
        }}
      >
        <SearchField label="Search steps" value={search} onChange={setSearch} />
      </form>
      <div className={styles.groups}>
        {GROUPS.map((group) => {
          const types = found.filter((type) => STEPS[type].group === group);
          return (
            types.length > 0 && (
              <div key={group}>
                <h2>{group}</h2>
                {types.map((type) => (
                  <Item key={type} type={type} onAdd={add} />
                ))}
              </div>
            )
          );
        })}
        {found.length === 0 && <NoMatch />}
      </div>
    </section>
  );
});

function Item({ type, onAdd }: { type: StepType; onAdd: (type: StepType) => void }): ReactElement {
  const { label } = stepKind(type);
  const dragged: Dragged = { type, words: label };
  const { setNodeRef, listeners } = useDraggable({ id: type, data: dragged });
  return (
    <button
      ref={setNodeRef}
      type="button"
      title={STEPS[type].about}
      onClick={() => onAdd(type)}
      {...listeners}
    >
      <StepTile type={type} />
      {label}
    </button>
  );
}

type DialogProps = { onChoose: (type: StepType) => void; onClose: () => void };

/** The palette for one slot. Enter takes the first match. */
export function StepDialog({ onChoose, onClose }: DialogProps): ReactElement {
  const [search, setSearch] = useState("");
  const found = findSteps(search);

  function choose(type?: StepType): void {
    if (!type) return;
    onClose();
    onChoose(type);
  }

  return (
    <Dialog
      title="Add a step"
      description="Type to search. Enter adds the first match."
      onSubmit={() => choose(found[0])}
      onClose={onClose}
      buttons={<Button onClick={onClose}>Cancel</Button>}
    >
      <Input aria-label="Kind of step" placeholder="Search" value={search} onChange={setSearch} />
      <div className={styles.choices}>
        {found.map((type) => (
          <button key={type} type="button" onClick={() => choose(type)}>
            <StepTile type={type} />
            <span>
              {stepKind(type).label}
              <span className="caption">{STEPS[type].about}</span>
            </span>
          </button>
        ))}
        {found.length === 0 && <NoMatch />}
      </div>
    </Dialog>
  );
}
