export type Point = { x: number; y: number };

type Target = { element: HTMLElement; insert: (name: string, at?: Point) => void };

/** The template fields on screen. The one that was focused last comes first. */
let targets: Target[] = [];

/** Lets a field take variables until the returned function is called. */
export function acceptVariables(target: Target): () => void {
  const others = (): Target[] => targets.filter((other) => other !== target);
  const promote = (): void => {
    targets = [target, ...others()];
  };
  targets.push(target);
  target.element.addEventListener("focusin", promote);
  return () => {
    target.element.removeEventListener("focusin", promote);
    targets = others();
  };
}

/**
 * Writes a variable such as `data.id` at the cursor of the template field that was focused last,
 * or, for a drop, at the point `at` of the viewport. Returns whether a field took it.
 */
export function insertVariable(name: string, at?: Point): boolean {
  // Every element under the point counts, because the dragged chip lies on top.
  const under = at && document.elementsFromPoint(at.x, at.y);
  const target = targets.find(({ element }) => under?.includes(element) ?? true);
  target?.insert(name, at);
  return target !== undefined;
}
