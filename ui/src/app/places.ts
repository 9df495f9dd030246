import {
  CalendarDays,
  History,
  Library,
  ScrollText,
  Server,
  Settings,
  Workflow,
  type LucideIcon,
} from "lucide-react";
import { AUTOMATIONS, historyOf, type Route } from "./route";

export type Place = { label: string; icon: LucideIcon; route: Route };

/** The screens, in the sidebar's groups: daily work, what it draws on, and upkeep. */
export const PLACES: Place[][] = [
  [
    { label: "Automations", icon: Workflow, route: AUTOMATIONS },
    { label: "History", icon: History, route: historyOf(null) },
    { label: "Calendar", icon: CalendarDays, route: { screen: "calendar" } },
  ],
  [
    { label: "Locations", icon: Server, route: { screen: "locations" } },
    { label: "Library", icon: Library, route: { screen: "library" } },
  ],
  [
    { label: "Audit", icon: ScrollText, route: { screen: "audit" } },
    { label: "Settings", icon: Settings, route: { screen: "settings" } },
  ],
];
