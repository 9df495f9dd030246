type Aiming = Window & { endAim?: () => boolean };

/**
 * Runs in the page. The driver works out a point and then clicks it, and an answer from the core
 * can move things in between. Until `endAim`, a press beside `target` reaches nothing.
 */
export function aim(target: HTMLElement): void {
  const needsClick = target.matches("button:not([aria-haspopup]), label");
  const aiming = new AbortController();
  let [isMiss, hasLanded] = [false, false];
  function judge(event: Event): void {
    const isOn = event.composedPath().includes(target);
    if (event.type === "pointerdown") isMiss = !isOn;
    hasLanded ||= isOn && event.type === (needsClick ? "click" : "pointerdown") && !isMiss;
    if (!isMiss) return;
    event.preventDefault();
    event.stopImmediatePropagation();
  }
  for (const type of ["pointerdown", "mousedown", "pointerup", "mouseup", "click"])
    addEventListener(type, judge, { capture: true, signal: aiming.signal });
  (window as Aiming).endAim = () => {
    aiming.abort();
    return hasLanded;
  };
}

/** Runs in the page, and says whether the click landed. */
export function endAim(): boolean {
  return (window as Aiming).endAim?.() ?? true;
}
