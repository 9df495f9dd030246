import { lazy, Suspense, type ReactElement } from "react";
import { Screen } from "../components/Screen";
import { Skeleton } from "../components/States";
import { AutomationsScreen } from "../screens/automations/AutomationsScreen";
import { RecipesScreen } from "../screens/recipes/RecipesScreen";
import { CrashGuard } from "./CrashGuard";
import type { Route } from "./route";

// Only the first screen is loaded at start-up.
const Builder = lazy(async () => ({
  default: (await import("../screens/builder/BuilderScreen")).BuilderScreen,
}));
const History = lazy(async () => ({
  default: (await import("../screens/history/HistoryScreen")).HistoryScreen,
}));
const Calendar = lazy(async () => ({
  default: (await import("../screens/calendar/CalendarScreen")).CalendarScreen,
}));
const Locations = lazy(async () => ({
  default: (await import("../screens/locations/LocationsScreen")).LocationsScreen,
}));
const Library = lazy(async () => ({
  default: (await import("../screens/library/LibraryScreen")).LibraryScreen,
}));
const Audit = lazy(async () => ({
  default: (await import("../screens/audit/AuditScreen")).AuditScreen,
}));
const Settings = lazy(async () => ({
  default: (await import("../screens/settings/SettingsScreen")).SettingsScreen,
}));

/** Each navigation has a number of its own, even to the same route. */
export type Visit = { route: Route; number: number };

export function CurrentScreen({ route, number }: Visit): ReactElement {
  const loading = (
    <Screen title="">
      <Skeleton what="the screen" />
    </Screen>
  );
  return (
    <CrashGuard key={route.screen}>
      <Suspense fallback={loading}>{screenOf(route, number)}</Suspense>
    </CrashGuard>
  );
}

function screenOf(route: Route, visit: number): ReactElement {
  switch (route.screen) {
    case "automations":
      return <AutomationsScreen />;
    case "recipes":
      return <RecipesScreen />;
    case "builder": {
      const { automation, draft, run, tab } = route;
      // "New automation" must start afresh from within the builder too.
      return <Builder key={visit} automation={automation} draft={draft} run={run} tab={tab} />;
    }
    case "history":
      return <History route={route} />;
    case "calendar":
      return <Calendar />;
    case "locations":
      return <Locations />;
    case "library":
      return <Library key={visit} first={route.shelf} />;
    case "audit":
      return <Audit />;
    case "settings":
      return <Settings />;
  }
}
