import type { MessageBus } from "@jellybrick/dbus-next";
import { callOn, propertyOf } from "./bus";

const DUNST = {
  destination: "org.freedesktop.Notifications",
  path: "/org/freedesktop/Notifications",
  interface: "org.dunstproject.cmd0",
};

type Entry = Record<"summary" | "body", { value: string }>;

/** The desktop's notifications, as dunst has them. */
export class Dunst {
  constructor(private readonly bus: MessageBus) {}

  shown(): Promise<number> {
    return propertyOf(this.bus, DUNST, "displayedLength");
  }

  /** Does what a click on the first notification does. */
  async activate(): Promise<void> {
    await callOn(this.bus, DUNST, "NotificationAction", "u", [0]);
  }

  /** Closes what is shown, since dunst gives the text only of those that are closed. */
  async read(): Promise<{ summary: string; body: string }[]> {
    await callOn(this.bus, DUNST, "NotificationCloseAll");
    const [entries] = await callOn<[Entry[]]>(this.bus, DUNST, "NotificationListHistory");
    return entries.map(({ summary, body }) => ({ summary: summary.value, body: body.value }));
  }
}
