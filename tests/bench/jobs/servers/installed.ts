import { resolve } from "node:path";

/** A program that `./scripts/servers` installs. */
export function installed(program: string): string {
  return resolve(import.meta.dirname, "../../../../target/servers", program);
}

export type Server = { location: object; stop: () => Promise<void> };
