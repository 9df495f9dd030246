import * as Toolbar from "@radix-ui/react-toolbar";
import { useRef, useState, type PointerEvent, type ReactElement } from "react";
import type { Completion } from "../../api/generated";
import { columnName } from "./editing";
import { insertVariable, type Point } from "./insertion";

/** A press that moves less than this many pixels is a click. */
const SLACK = 5;

/** It is dragged by pointer events, because HTML drag and drop never drops in WebKitGTK. */
export function ColumnChip({ column: { label, detail } }: { column: Completion }): ReactElement {
  const pressed = useRef<Point>(null);
  const dropped = useRef(false);
  const [offset, setOffset] = useState<Point | null>(null);

  function press(event: PointerEvent): void {
    if (event.button !== 0) return;
    event.currentTarget.setPointerCapture(event.pointerId);
    pressed.current = { x: event.clientX, y: event.clientY };
  }

  function move({ clientX, clientY }: PointerEvent): void {
    if (!pressed.current) return;
    const [x, y] = [clientX - pressed.current.x, clientY - pressed.current.y];
    if (offset || Math.hypot(x, y) > SLACK) setOffset({ x, y });
  }

  function release({ clientX, clientY }: PointerEvent): void {
    dropped.current = offset !== null;
    if (offset) insertVariable(label, { x: clientX, y: clientY });
  }

  function settle(): void {
    pressed.current = null;
    setOffset(null);
  }

  return (
    <Toolbar.Button
      className="truncate"
      title={detail}
      style={offset ? { translate: `${offset.x}px ${offset.y}px`, opacity: 0.7 } : undefined}
      onPointerDown={press}
      onPointerMove={move}
      onPointerUp={release}
      onLostPointerCapture={settle}
      onClick={(event) => {
        // A drag ends in a click too. The keyboard's clicks have no count.
        if (event.detail === 0 || !dropped.current) insertVariable(label);
      }}
    >
      {columnName(label)}
    </Toolbar.Button>
  );
}
