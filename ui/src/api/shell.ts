import { listen } from "@tauri-apps/api/event";
import { ask } from "./call";

/** Writes into the Downloads folder without replacing anything, and gives the path. */
export function saveFile(name: string, text: string): Promise<string> {
  return ask("save_file", { name, text });
}

/** Opens the system's dialog, and gives the full path, or null if it was cancelled. */
export function pickFolder(): Promise<string | null> {
  return ask("pick_folder", {});
}

export function startsAtLogin(): Promise<boolean> {
  return ask("starts_at_login", {});
}

export function setStartAtLogin(on: boolean): Promise<null> {
  return ask("set_start_at_login", { on });
}

/** Passes on each run chosen in the tray or a notification, until the returned function is called. */
export function watchOpenRun(open: (run: number) => void): () => void {
  async function take(): Promise<void> {
    const run = await ask<number | null>("take_run_to_open", {});
    if (run !== null) open(run);
  }
  const listening = listen("open-run", () => void take());
  // One may have been chosen while there was no page to hear of it.
  void listening.then(take);
  return () => void listening.then((stop) => stop());
}

/** Tells when the window is closed to the tray, until the returned function is called. */
export function watchHidden(onHidden: () => void): () => void {
  const listening = listen("hidden", onHidden);
  return () => void listening.then((stop) => stop());
}

/** Ends this page if the window is still hidden. The shell makes a new one when it is raised. */
export function releaseWindow(): Promise<null> {
  return ask("release_window", {});
}
