import { useSyncExternalStore } from "react";

const listeners = new Set<() => void>();
let now = Date.now();

setInterval(() => {
  now = Date.now();
  for (const listener of listeners) listener();
}, 1000);

function subscribe(listener: () => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

/** Text that depends on the time. The component renders again only when the text changes. */
export function useClock(describe: (now: number) => string): string {
  return useSyncExternalStore(subscribe, () => describe(now));
}
