import { QueryClient } from "@tanstack/react-query";
import { listen } from "@tauri-apps/api/event";
import { coalesce } from "../lib/coalesce";
import type { Event } from "./generated";

/** The first part of the key of every query that follows the engine. */
export const LIVE = "live";

const listeners = new Set<(event: Event) => void>();

export function createClient(): QueryClient {
  // The engine is on this computer: being offline must not pause calls, and
  // asking again is so cheap that nothing off screen is worth keeping.
  const local = { networkMode: "always", retry: false, gcTime: 0 } as const;
  return new QueryClient({
    defaultOptions: { queries: { ...local, refetchOnWindowFocus: false }, mutations: local },
  });
}

/** Refetches what is on screen whenever the engine reports a change. */
export async function followEngine(client: QueryClient): Promise<void> {
  const live = { queryKey: [LIVE] };
  // Cancelling at ten events a second would starve a slow answer.
  const refetch = (): Promise<void> => client.invalidateQueries(live, { cancelRefetch: false });
  const refresh = coalesce(async () => {
    // An answer that is already on its way may be older than the change.
    if (client.isFetching(live) > 0) await refetch();
    await refetch();
  });
  await listen<Event>("engine", ({ payload }) => {
    if (payload.type === "changed") void refresh();
    for (const listener of listeners) listener(payload);
  });
}

/** Passes on the engine's events until the returned function is called. */
export function watchEngine(listener: (event: Event) => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}
