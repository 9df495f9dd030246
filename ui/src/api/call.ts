import { invoke } from "@tauri-apps/api/core";
import { setHold } from "../lib/holds";
import type { Calls, Failure } from "./generated";

export type Method = keyof Calls;
export type Params<M extends Method> = Calls[M]["params"];
export type Answer<M extends Method> = Calls[M]["answer"];

/** Asks the engine. */
export function call<M extends Method>(method: M, params: Params<M>): Promise<Answer<M>> {
  return ask("call", { request: { method, params } });
}

/** Runs a command of the shell. Rejects with an `Error` whose message is written for the user. */
export async function ask<T>(command: string, args: Record<string, unknown>): Promise<T> {
  const asking = Symbol(command);
  setHold(asking, true);
  try {
    return await invoke<T>(command, args);
  } catch (cause) {
    // Tauri's own refusals are plain text, not a Failure.
    throw new Error(isFailure(cause) ? cause.message : String(cause), { cause });
  } finally {
    setHold(asking, false);
  }
}

function isFailure(value: unknown): value is Failure {
  return typeof value === "object" && value !== null && "code" in value && "message" in value;
}
