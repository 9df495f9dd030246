import {
  keepPreviousData,
  useMutation,
  useQuery,
  type UseMutationOptions,
  type UseMutationResult,
  type UseQueryResult,
} from "@tanstack/react-query";
import { call, type Answer, type Method, type Params } from "./call";
import { LIVE } from "./live";

/** These reach a server or compute at length, so they must not follow every change. */
type Costly =
  | "browse"
  | "dry_run"
  | "list_calendar"
  | "list_files"
  | "list_samples"
  | "list_source"
  | "load_sample"
  | "preview_cron"
  | "preview_filter"
  | "preview_schedule"
  | "test_location";

/**
 * An answer that is fetched again whenever the engine stores a change. With `keepLast`, the answer
 * to earlier parameters stays until the new one is there.
 */
export function useLive<M extends Exclude<Method, Costly>>(
  method: M,
  params: Params<M>,
  { keepLast = false } = {},
): UseQueryResult<Answer<M>> {
  return useQuery({
    queryKey: [LIVE, method, params],
    queryFn: () => call(method, params),
    placeholderData: keepLast ? keepPreviousData : undefined,
  });
}

/** An answer that is fetched once, because it costs a trip to someone's server. */
export function useSnapshot<M extends Method>(
  method: M,
  params: Params<M>,
): UseQueryResult<Answer<M>> {
  return useQuery({ queryKey: [method, params], queryFn: () => call(method, params) });
}

export type Action<M extends Method> = UseMutationResult<Answer<M>, Error, Params<M>>;

type ActionOptions<M extends Method> = Pick<
  UseMutationOptions<Answer<M>, Error, Params<M>>,
  "onSuccess" | "onError"
>;

/** A call that the user starts. */
export function useAction<M extends Method>(method: M, options?: ActionOptions<M>): Action<M> {
  return useMutation({ mutationFn: (params: Params<M>) => call(method, params), ...options });
}
