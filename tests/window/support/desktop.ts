import { sessionBus, type MessageBus } from "@jellybrick/dbus-next";
import { access, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { expect } from "vitest";
import { Dunst } from "./dunst";
import { test as base } from "./fixtures";
import { knock, run, startService } from "./process";
import { Tray } from "./tray";

type Desktop = {
  /** Leads to a session bus of the test's own, on which nothing starts by itself. */
  env: NodeJS.ProcessEnv;
  bus: MessageBus;
};

type Windows = { shown: () => Promise<number>; close: () => Promise<void> };

type Fixtures = {
  hasTray: boolean;
  desktop: Desktop;
  tray: Tray;
  dunst: Dunst;
  windows: Windows;
  environment: NodeJS.ProcessEnv;
};

/** A test whose window opens on a desktop, with a window manager and as a rule a tray. */
export const test = base.extend<Fixtures>({
  hasTray: true,
  desktop: async ({ folder }, use) => {
    const [socket, config] = [join(folder, "bus"), join(folder, "bus.conf")];
    const policy = '<allow own="*"/><allow send_destination="*"/><allow receive_sender="*"/>';
    const listen = `<listen>unix:path=${socket}</listen><auth>EXTERNAL</auth>`;
    await writeFile(
      config,
      `<busconfig>${listen}<policy context="default">${policy}</policy></busconfig>`,
    );
    const args = ["--nofork", `--config-file=${config}`];
    const daemon = await startService("dbus-daemon", args, () => knock(socket));
    const bus = sessionBus({ busAddress: `unix:path=${socket}` });
    await use({ env: { DBUS_SESSION_BUS_ADDRESS: `unix:path=${socket}` }, bus });
    bus.disconnect();
    await daemon.stop();
  },
  tray: async ({ desktop, hasTray }, use) => {
    const tray = new Tray(desktop.bus);
    if (hasTray) await tray.watch();
    await use(tray);
  },
  dunst: async ({ desktop, folder }, use) => {
    const dunst = new Dunst(desktop.bus);
    const config = join(folder, "dunstrc");
    // A notification stays until the test has dealt with it, and is never folded into another.
    await writeFile(config, "[global]\nstack_duplicates = false\n[urgency_normal]\ntimeout = 0\n");
    const env = { ...process.env, ...desktop.env };
    const service = await startService("dunst", ["-config", config], () => dunst.shown(), env);
    await use(dunst);
    await service.stop();
  },
  // Without a window manager, nothing can ask a window to close as its close button does.
  windows: async ({ folder }, use) => {
    const started = join(folder, "openbox started");
    const env = { ...process.env, HOME: folder, XDG_CACHE_HOME: folder, XDG_CONFIG_HOME: folder };
    // It refuses to start on a display that has a manager, so these are only the test's windows.
    const args = ["--sm-disable", "--startup", `touch "${started}"`];
    const openbox = await startService("openbox", args, () => access(started), env);
    const shown = async (): Promise<number> =>
      (await run("wmctrl", ["-l"])).stdout.split("\n").filter(Boolean).length;
    await use({
      shown,
      close: async () => {
        await expect.poll(shown).toBe(1);
        await run("wmctrl", ["-F", "-c", "Filewright"]);
      },
    });
    await openbox.stop();
  },
  // eslint-disable-next-line @typescript-eslint/no-unused-vars -- Named so that they start first.
  environment: async ({ desktop, tray, windows }, use) => {
    await use(desktop.env);
  },
});
