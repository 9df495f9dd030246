import { releaseWindow, watchHidden } from "../api/shell";
import { isHeld } from "../lib/holds";

const WAIT_MS = 20_000;

/**
 * Gives up the window, and its memory, once it is in the tray and nothing would be lost. This goes
 * on until the returned function is called.
 */
export function releaseWhenHidden(): () => void {
  let timer: number | undefined;
  const cancel = (): void => window.clearInterval(timer);

  function attempt(): void {
    if (isHeld() || document.querySelector("dialog[open]")) return;
    cancel();
    releaseWindow().catch(wait);
  }

  function wait(): void {
    cancel();
    timer = window.setInterval(attempt, WAIT_MS);
  }

  function cancelIfShown(): void {
    if (!document.hidden) cancel();
  }

  const stopWatching = watchHidden(wait);
  document.addEventListener("visibilitychange", cancelIfShown);
  return () => {
    cancel();
    stopWatching();
    document.removeEventListener("visibilitychange", cancelIfShown);
  };
}
