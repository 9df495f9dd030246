import { listen } from "@tauri-apps/api/event";
import { ask } from "./call";

/** Writes into the Downloads folder without replacing anything, and gives the path. */
export function saveFile(name: string, text: string): Promise<string> {
  return ask("save_file", { name, text });
}

export function startsAtLogin(): Promise<boolean> {
  return ask("starts_at_login", {});
}

export function setStartAtLogin(on: boolean): Promise<null> {
  return ask("set_start_at_login", { on });
}

/** Passes on each run chosen in the tray or a notification, until the returned function is called. */
export function watchOpenRun(open: (run: number) => void): () => void {
  const listening = listen<number>("open-run", ({ payload }) => open(payload));
  return () => void listening.then((stop) => stop());
}
