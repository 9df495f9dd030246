import axe from "axe-core";
import { mkdir, readFile, writeFile } from "node:fs/promises";
import { join, resolve } from "node:path";
import { expect, vi } from "vitest";
import { remote } from "webdriverio";
import { aim, endAim } from "./aim";
import { freePort, LOOPBACK, run, startService, type Service } from "./process";

const REPOSITORY = resolve(import.meta.dirname, "../../..");
export const BINARIES = resolve(REPOSITORY, process.env.FILEWRIGHT_BIN_DIR ?? "target/debug");
const SCREENSHOTS = resolve(import.meta.dirname, "../screenshots");

export type Theme = "light" | "dark";

/** Selectors for the parts of the window that tests read. */
export const AUTOMATION_LIST = 'ul[aria-label="Automations"]';
export const RUN_LIST = '[role="listbox"]';
export const RUN_DETAILS = '[aria-label="Run details"]';

/** The real window, and the command line on the same data folder. */
export class Studio {
  private constructor(
    readonly browser: WebdriverIO.Browser,
    readonly driver: Service,
    private readonly folder: string,
    private readonly env: NodeJS.ProcessEnv,
    /** When the driver was asked to start the program. */
    readonly launchedAt: number,
  ) {}

  static async open(folder: string, theme: Theme, more: NodeJS.ProcessEnv = {}): Promise<Studio> {
    const config = join(folder, "user/.config");
    await mkdir(config, { recursive: true });
    await writeFile(join(config, "user-dirs.dirs"), 'XDG_DOWNLOAD_DIR="$HOME/Downloads"\n');
    const env = {
      ...process.env,
      FILEWRIGHT_HOME: join(folder, "home"),
      FILEWRIGHT_KEY_STORE: "file",
      TAURI_WEBVIEW_AUTOMATION: "true",
      GTK_THEME: theme === "dark" ? "Adwaita:dark" : "Adwaita",
      // Keeps exports, login entries and the web view's own files out of the user's folders.
      HOME: join(folder, "user"),
      XDG_CONFIG_HOME: config,
      XDG_DATA_HOME: join(folder, "data"),
      XDG_CACHE_HOME: join(folder, "cache"),
      ...more,
    };
    const port = await freePort();
    const args = [`--host=${LOOPBACK}`, `--port=${port}`];
    const driver = await startService("WebKitWebDriver", args, port, env);
    const capabilities = {
      "webkitgtk:browserOptions": { binary: join(BINARIES, "filewright-studio") },
      "wdio:enforceWebDriverClassic": true,
    };
    try {
      const launchedAt = Date.now();
      const browser = await remote({
        hostname: LOOPBACK,
        port,
        capabilities,
        logLevel: "silent",
        connectionRetryCount: 0,
        connectionRetryTimeout: 40_000,
      });
      const studio = new Studio(browser, driver, folder, env, launchedAt);
      // With its first answer on screen, the window's engine is known to be running.
      await studio.has("main h2");
      return studio;
    } catch (cause) {
      await driver.stop();
      throw new Error(`The window did not open:\n${driver.output()}`, { cause });
    }
  }

  async close(): Promise<void> {
    await this.driver.stop();
  }

  /** Runs `filewright` and returns its standard output. */
  async cli(...args: string[]): Promise<string> {
    return (await run(join(BINARIES, "filewright"), args, { env: this.env })).stdout;
  }

  /** Starts the program a second time on the same data folder, and waits for it to exit. */
  async launchAgain(): Promise<void> {
    await run(join(BINARIES, "filewright-studio"), { env: this.env, timeout: 30_000 });
  }

  /** Waits until the window has saved this file, and returns its text. */
  async download(name: string): Promise<string> {
    await this.sees('[aria-label="Messages"]', name);
    return readFile(join(this.folder, "user/Downloads", name), "utf8");
  }

  async apply(workspace: object): Promise<void> {
    const file = join(this.folder, "workspace.yaml");
    // JSON is YAML too.
    await writeFile(file, JSON.stringify(workspace, null, 2));
    await this.cli("apply", file);
  }

  /** Waits until the element shows all of `texts` at once. */
  async sees(selector: string, ...texts: string[]): Promise<void> {
    await eventually(async () => {
      const shown = await this.browser.execute(
        (target) => document.querySelector<HTMLElement>(target)?.innerText ?? "",
        selector,
      );
      for (const text of texts) expect(shown).toContain(text);
    });
  }

  /** Waits until something matches the selector. */
  async has(selector: string): Promise<void> {
    await eventually(async () => {
      expect(await this.browser.$(selector).isExisting(), selector).toBe(true);
    });
  }

  /** Clicks the control that has this label, or that holds exactly this text. */
  async press(name: string): Promise<void> {
    const controls = '//*[self::button or self::label or starts-with(@role, "menuitem")]';
    const named = `[@aria-label="${name}" or .//text()[normalize-space()="${name}"]]`;
    await this.click(controls + named);
  }

  /** Clicks what matches, once it is there and takes the click. */
  async click(selector: string): Promise<void> {
    await eventually(async () => {
      const element = await this.browser.$(selector).getElement();
      await this.browser.execute(aim, element);
      const refusal: unknown = await element.click().catch((error: unknown) => error);
      expect(await this.browser.execute(endAim), `${selector} ${String(refusal)}`).toBe(true);
    });
  }

  async resize(width: number, height: number): Promise<void> {
    await this.browser.setWindowSize(width, height);
    await eventually(async () => {
      expect(await this.browser.execute(() => [innerWidth, innerHeight])).toEqual([width, height]);
    });
  }

  async screenshot(name: string): Promise<void> {
    // The picture is of the last frame drawn, which lags behind the page.
    await this.browser.execute(async () => {
      for (let frame = 0; frame < 5; frame++) await new Promise(requestAnimationFrame);
    });
    await mkdir(SCREENSHOTS, { recursive: true });
    await this.browser.saveScreenshot(join(SCREENSHOTS, `${name.replace(/\W+/g, "-")}.png`));
  }

  /** What axe-core finds wrong with the window as it is now, one line for each element. */
  async violations(): Promise<string[]> {
    await this.browser.execute(`if (!window.axe) { ${axe.source} }`);
    return this.browser.execute(async () => {
      // A colour in mid-transition is not the one that people read.
      const fading = document.getAnimations().filter((each) => each instanceof CSSTransition);
      await Promise.allSettled(fading.map((each) => each.finished));
      const { violations } = await (window as unknown as { axe: typeof axe }).axe.run();
      return violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`));
    });
  }
}

/** Repeats `attempt` until it does not throw. */
export function eventually(attempt: () => Promise<void>): Promise<void> {
  return vi.waitFor(attempt, { timeout: 20_000, interval: 25 });
}
