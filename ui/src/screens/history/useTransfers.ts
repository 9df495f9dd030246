import { useQuery } from "@tanstack/react-query";
import { call } from "../../api/call";
import type { Run, Transfer } from "../../api/generated";

const POLL_MS = 500;
/** A shorter one would only flicker. */
const LONG_SECONDS = 1;

/** A run's long transfers. No event announces their progress, so it is polled while the run goes. */
export function useTransfers({ id, status }: Run): Transfer[] {
  const isRunning = status === "running";
  const { data = [] } = useQuery({
    queryKey: ["list_transfers"],
    queryFn: () => call("list_transfers", {}),
    select: (all) => all.filter(({ run, seconds }) => run === id && seconds >= LONG_SECONDS),
    enabled: isRunning,
    refetchInterval: POLL_MS,
  });
  return isRunning ? data : [];
}

/** How far they are together, in whole percent. */
export function percentOf(transfers: Transfer[]): number {
  const sum = (part: "done" | "total"): number =>
    transfers.reduce((bytes, transfer) => bytes + transfer[part], 0);
  return Math.min(100, Math.floor((100 * sum("done")) / Math.max(1, sum("total"))));
}
