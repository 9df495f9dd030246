import {
  DndContext,
  DragOverlay,
  PointerSensor,
  pointerWithin,
  useSensor,
  useSensors,
  type Announcements,
  type Modifier,
} from "@dnd-kit/core";
import { useEffect, useRef, useState, type ReactElement, type ReactNode } from "react";
import type { Edits } from "../draft/useEditor";
import { blankStep, type StepType } from "../forms/steps";
import styles from "./Flow.module.css";
import { slotOf } from "./keys";
import { StepTile } from "./Tile";

export const FLOW = "flow";

/** A step of the flow, which has a key, or a new one from the palette. */
export type Dragged = { type: string; words: string; key?: string };

type Point = { x: number; y: number };

const SENSING = { activationConstraint: { distance: 5 } };
const SCROLLING = { threshold: { x: 0, y: 0.1 } };
// dnd-kit would read out our keys. The dropped card takes the focus and is read instead.
const silent = (): undefined => undefined;
const announcements: Announcements = {
  onDragStart: silent,
  onDragOver: silent,
  onDragEnd: silent,
  onDragCancel: silent,
};

/** Holds the ghost just off the pointer, so that it does not cover the drop line's middle. */
const atPointer: Modifier = ({ transform, activatorEvent, activeNodeRect }) => {
  if (!(activatorEvent instanceof MouseEvent) || !activeNodeRect) return transform;
  const x = transform.x + activatorEvent.clientX - activeNodeRect.left + 8;
  return { ...transform, x, y: transform.y + activatorEvent.clientY - activeNodeRect.top + 8 };
};

function distance({ x, y }: Point, element: Element): number {
  const { left, right, top, bottom } = element.getBoundingClientRect();
  return Math.hypot(Math.max(left - x, 0, x - right), Math.max(top - y, 0, y - bottom));
}

/** The slot nearest to the pointer, while that is over the flow. None lies in the dragged step. */
function nearestSlot(pointer: Point, dragged?: string): HTMLElement | undefined {
  const canvas = document.querySelector("[data-flow]")?.parentElement;
  if (!canvas || distance(pointer, canvas) > 0) return undefined;
  const itself = canvas.querySelector(`[data-step="${dragged ?? ""}"]`);
  let [nearest, least]: [HTMLElement | undefined, number] = [undefined, Infinity];
  for (const slot of canvas.querySelectorAll<HTMLElement>("[data-slot]")) {
    const away = itself?.contains(slot) ? Infinity : distance(pointer, slot);
    if (away < least) [nearest, least] = [slot, away];
  }
  return nearest;
}

/** Lets the palette's steps and the flow's be dragged to any slot. */
export function Dragging({ edits, children }: { edits: Edits; children: ReactNode }): ReactElement {
  const sensors = useSensors(useSensor(PointerSensor, SENSING));
  const [dragged, setDragged] = useState<Dragged | null>(null);
  const target = useRef<HTMLElement>(undefined);

  // The drop line is an attribute and no state: a move of the pointer draws no card again.
  useEffect(() => {
    if (!dragged) return undefined;
    let pointer: Point | undefined;
    function mark(slot?: HTMLElement): void {
      if (slot === target.current) return;
      target.current?.removeAttribute("data-over");
      slot?.setAttribute("data-over", "");
      target.current = slot;
    }
    function follow(event: Event): void {
      if (event instanceof MouseEvent) pointer = { x: event.clientX, y: event.clientY };
      mark(pointer && nearestSlot(pointer, dragged?.key));
    }
    const listening = new AbortController();
    for (const type of ["pointermove", "pointerup", "scroll"]) {
      window.addEventListener(type, follow, { capture: true, signal: listening.signal });
    }
    return () => {
      listening.abort();
      mark(undefined);
    };
  }, [dragged]);

  function drop(): void {
    const slot = slotOf(target.current);
    setDragged(null);
    if (!slot || !dragged) return;
    if (dragged.key) edits.move(dragged.key, slot);
    else edits.add(blankStep(dragged.type as StepType), slot);
  }

  return (
    <DndContext
      sensors={sensors}
      collisionDetection={pointerWithin}
      autoScroll={SCROLLING}
      accessibility={{ announcements, restoreFocus: false }}
      onDragStart={({ active }) => setDragged(active.data.current as Dragged)}
      onDragEnd={drop}
      onDragCancel={() => setDragged(null)}
    >
      {children}
      <DragOverlay dropAnimation={null} modifiers={[atPointer]}>
        {dragged && (
          <div className={styles.ghost}>
            <StepTile type={dragged.type} />
            <span className="truncate">{dragged.words}</span>
          </div>
        )}
      </DragOverlay>
    </DndContext>
  );
}
