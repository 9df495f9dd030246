import type { FileEvent } from "../../../api/generated";
import type { Fields } from "./tree";

/** In the order of the list that is written. Run now starts from its first. */
const EVENTS: FileEvent[] = ["created", "deleted", "downloaded", "infected"];

export function eventsOf({ events }: Fields): FileEvent[] {
  return Array.isArray(events) ? EVENTS.filter((event) => events.includes(event)) : ["created"];
}

/** A file trigger's `events` with one switched on or off. The default is left out. */
export function withEvent(trigger: Fields, event: FileEvent, on: boolean): FileEvent[] | undefined {
  const events = EVENTS.filter((each) => (each === event ? on : eventsOf(trigger).includes(each)));
  return events.join() === "created" ? undefined : events;
}

/** Whether a file that is in the folder starts a run. It takes one to learn that it is infected. */
export function takesArrivals(trigger: Fields): boolean {
  const isArrival = (event: FileEvent): boolean => event === "created" || event === "infected";
  return trigger.type === "file" && eventsOf(trigger).some(isArrival);
}
