import { useEffect } from "react";

const holders = new Set<unknown>();

/** Says whether `holder` has work that exists only in this page, and would be lost with it. */
export function setHold(holder: unknown, holds: boolean): void {
  if (holds) holders.add(holder);
  else holders.delete(holder);
}

export function useHold(holds: boolean): void {
  useEffect(() => {
    const holder = Symbol();
    setHold(holder, holds);
    return () => setHold(holder, false);
  }, [holds]);
}

export function isHeld(): boolean {
  return holders.size > 0;
}
