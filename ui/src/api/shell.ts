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
