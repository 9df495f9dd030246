import { useQuery, type UseQueryResult } from "@tanstack/react-query";
import { call } from "../../api/call";
import type { LocationSummary } from "../../api/generated";
import { LIVE } from "../../api/live";
import { purposeOf, type Purpose } from "./kinds";

/** The locations that hold files, or those that send mail, or the mailboxes. */
export function useLocations(purpose: Purpose): UseQueryResult<LocationSummary[]> {
  return useQuery({
    queryKey: [LIVE, "list_locations", {}],
    queryFn: () => call("list_locations", {}),
    select: (all) => all.filter(({ location }) => purposeOf(location.type) === purpose),
  });
}
