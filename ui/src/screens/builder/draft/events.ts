import type { FileEvent } from "../../../api/generated";
import type { Fields } from "./tree";

export type Events = FileEvent | "both";

/** A file trigger's list of events, as one choice. */
export function eventsOf({ events }: Fields): Events {
  if (!Array.isArray(events) || !events.includes("deleted")) return "created";
  return events.includes("created") ? "both" : "deleted";
}

/** The list for a choice. The default is left out. */
export const EVENT_LISTS: Record<Events, FileEvent[] | undefined> = {
  created: undefined,
  deleted: ["deleted"],
  both: ["created", "deleted"],
};
