import {
  useMutation,
  useQuery,
  type UseMutationOptions,
  type UseMutationResult,
  type UseQueryResult,
} from "@tanstack/react-query";
import { call, type Answer, type Method, type Params } from "./call";
import { LIVE } from "./live";

/** An answer that is fetched again whenever the engine stores a change. */
export function useLive<M extends Method>(method: M, params: Params<M>): UseQueryResult<Answer<M>> {
  return useQuery({ queryKey: [LIVE, method, params], queryFn: () => call(method, params) });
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
