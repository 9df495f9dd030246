import { createContext, use } from "react";

export type HistoryRoute = { screen: "history"; automation: string | null; run: number | null };

export type BuilderRoute = {
  screen: "builder";
  /** Null for a new one. */
  automation: string | null;
  /** The key of a kept draft to go on with. */
  draft?: string;
  /** The run whose data is the sample. */
  run?: number;
  tab?: "flow" | "files" | "runs" | "yaml";
};

export type Shelf = "secrets" | "keys" | "scripts";

type LibraryRoute = { screen: "library"; shelf?: Shelf };

type PlainRoute = {
  screen: "automations" | "recipes" | "calendar" | "locations" | "audit" | "settings";
};

export type Route = PlainRoute | LibraryRoute | HistoryRoute | BuilderRoute;
export type Navigate = (route: Route) => void;

export const AUTOMATIONS: Route = { screen: "automations" };
export const RECIPES: Route = { screen: "recipes" };

/** The history of one automation or of all, open at one run or else at the newest. */
export function historyOf(automation: string | null, run: number | null = null): HistoryRoute {
  return { screen: "history", automation, run };
}

/** The builder, on a saved automation or else on a new one. */
export function builderOf(automation: string | null): BuilderRoute {
  return { screen: "builder", automation };
}

export const NavigateContext = createContext<Navigate>(() => undefined);

export function useNavigate(): Navigate {
  return use(NavigateContext);
}
