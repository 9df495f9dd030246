import { Message, Variant, type MessageBus } from "@jellybrick/dbus-next";
import { callOn, propertyOf, type Target } from "./bus";
import { eventually } from "./studio";

const WATCHER = "org.kde.StatusNotifierWatcher";

type Layout = [id: number, properties: { label?: { value: string } }, below: { value: Layout }[]];
type Item = { id: number; label: string };

/** A panel's side of the tray: it takes an icon's registration, and reads and clicks its menu. */
export class Tray {
  private icon: Target | null = null;

  constructor(private readonly bus: MessageBus) {}

  async watch(): Promise<void> {
    this.bus.addMethodHandler((message) => {
      const reply = message.path === "/StatusNotifierWatcher" ? this.answer(message) : null;
      if (reply) this.bus.send(reply);
      return reply !== null;
    });
    await this.bus.requestName(WATCHER, 0);
  }

  title(): Promise<string> {
    return propertyOf(this.bus, this.registered(), "Title");
  }

  /** An item of a submenu reads "Parent > Item". */
  async labels(): Promise<string[]> {
    return (await this.items()).map(({ label }) => label);
  }

  async click(label: string): Promise<void> {
    // The menu may be built anew between reading it and the click, which is then refused.
    await eventually(async () => {
      const item = (await this.items()).find((each) => each.label === label);
      if (!item) throw new Error(`The tray's menu has no “${label}”.`);
      const event = [item.id, "clicked", new Variant("s", ""), 0];
      await callOn(this.bus, await this.menu(), "Event", "isvu", event);
    });
  }

  private answer(message: Message): Message | null {
    const hasHost = new Variant("b", true);
    switch (message.member) {
      case "RegisterStatusNotifierItem":
        this.icon = {
          destination: message.sender,
          path: "/StatusNotifierItem",
          interface: "org.kde.StatusNotifierItem",
        };
        return Message.newMethodReturn(message, "", []);
      case "Get":
        return Message.newMethodReturn(message, "v", [hasHost]);
      case "GetAll":
        return Message.newMethodReturn(message, "a{sv}", [
          { IsStatusNotifierHostRegistered: hasHost },
        ]);
      default:
        return null;
    }
  }

  private registered(): Target {
    if (!this.icon) throw new Error("No icon has registered with the tray.");
    return this.icon;
  }

  private async menu(): Promise<Target> {
    const path = await propertyOf<string>(this.bus, this.registered(), "Menu");
    return { ...this.registered(), path, interface: "com.canonical.dbusmenu" };
  }

  private async items(): Promise<Item[]> {
    const [menu, all] = [await this.menu(), [0, -1, []]];
    const [, root] = await callOn<[number, Layout]>(this.bus, menu, "GetLayout", "iias", all);
    return flatten(root, "");
  }
}

function flatten([, , below]: Layout, prefix: string): Item[] {
  return below.flatMap(({ value: layout }) => {
    const [id, { label }] = layout;
    // A separator has no label.
    if (!label?.value) return [];
    return [{ id, label: prefix + label.value }, ...flatten(layout, `${label.value} > `)];
  });
}
