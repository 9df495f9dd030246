import type { Listener } from "./generated";
import { useLive } from "./hooks";

/** The port of an inbox, or with null that of HTTP. Undefined while none is meant to be open. */
export function useListener(inbox: string | null): Listener | undefined {
  return useLive("list_listeners", {}).data?.find((each) => each.inbox === inbox);
}
