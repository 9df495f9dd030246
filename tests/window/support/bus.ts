import { Message, type MessageBus } from "@jellybrick/dbus-next";

export type Target = { destination: string; path: string; interface: string };

/** Calls a D-Bus method, and returns the values of its reply. */
export async function callOn<Reply extends unknown[]>(
  bus: MessageBus,
  target: Target,
  member: string,
  signature = "",
  body: unknown[] = [],
): Promise<Reply> {
  const reply = await bus.call(new Message({ ...target, member, signature, body }));
  return reply?.body as Reply;
}

export async function propertyOf<Value>(
  bus: MessageBus,
  target: Target,
  name: string,
): Promise<Value> {
  const properties = { ...target, interface: "org.freedesktop.DBus.Properties" };
  const names = [target.interface, name];
  const [{ value }] = await callOn<[{ value: Value }]>(bus, properties, "Get", "ss", names);
  return value;
}
