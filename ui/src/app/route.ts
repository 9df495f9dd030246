import { createContext, use } from "react";

export type HistoryRoute = { screen: "history"; automation: string | null; run: number | null };
export type Route = { screen: "automations" } | HistoryRoute;
export type Navigate = (route: Route) => void;

export const AUTOMATIONS: Route = { screen: "automations" };

/** The history of one automation or of all, open at one run or else at the newest. */
export function historyOf(automation: string | null, run: number | null = null): HistoryRoute {
  return { screen: "history", automation, run };
}

export const NavigateContext = createContext<Navigate>(() => undefined);

export function useNavigate(): Navigate {
  return use(NavigateContext);
}
