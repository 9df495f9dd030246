import { expect } from "vitest";
import { Form } from "./form";
import type { Studio } from "./studio";

export const FLOW = 'section[aria-label="Flow"]';
export const FORM = "[data-form]";
export const BANNER = '[aria-label="State of the draft"]';

/** The builder's flow, driven with the pointer and keys. */
export class Builder extends Form {
  constructor(private readonly window: Studio) {
    super(window);
  }

  static override async open(studio: Studio, button: string): Promise<Builder> {
    await studio.press(button);
    await studio.has("[data-card]");
    return new Builder(studio);
  }

  /** The first card that holds this text. */
  card(text: string): string {
    return `//button[@data-card][contains(., "${text}")]`;
  }

  /** A step of the palette. */
  tool(label: string): string {
    return `//section[@aria-label="Steps to add"]//button[.="${label}"]`;
  }

  /** A gap of the list with this name. By default, its last. */
  slot(list: string, place = "last()"): string {
    return `//*[@role="group"][@aria-label="${list}"]/*[@data-slot][${place}]`;
  }

  async click(selector: string): Promise<void> {
    await this.window.click(selector);
  }

  /** Adds a step of the palette below the chosen card. */
  async add(label: string): Promise<void> {
    await this.click(this.tool(label));
    await this.window.sees('[aria-label="Settings of the chosen card"] h2', label);
  }

  /** Paced as WebKitGTK needs it. `midway` runs just before the release. */
  async drag(from: string, to: string, midway?: () => Promise<void>): Promise<void> {
    const { browser } = this.window;
    await this.window.has(from);
    // The palette is longer than the window.
    const dragged = await browser.$(from).getElement();
    await browser.execute((node) => node.scrollIntoView({ block: "nearest" }), dragged);
    const [start, end] = [await this.middle(from), await this.middle(to)];
    const hand = browser.action("pointer", { id: "hand" }).move(start).down();
    for (let move = 1; move <= 6; move++) {
      const along = (axis: "x" | "y"): number =>
        Math.round(start[axis] + ((end[axis] - start[axis]) * move) / 6);
      hand.move({ x: along("x"), y: along("y"), duration: 0 }).pause(60);
    }
    await hand.pause(200).perform(true);
    await this.window.has("[data-over]");
    await midway?.();
    await browser.action("pointer", { id: "hand" }).up().pause(200).perform();
  }

  private async middle(selector: string): Promise<{ x: number; y: number }> {
    await this.window.has(selector);
    const element = await this.window.browser.$(selector).getElement();
    const { x, y, width, height } = await this.window.browser.getElementRect(element.elementId);
    return { x: Math.round(x + width / 2), y: Math.round(y + height / 2) };
  }

  /** Waits until the flow reads so: each step's label, after the name of its list. */
  async shows(...steps: string[]): Promise<void> {
    const outline = (): Promise<string[]> =>
      this.window.browser.execute(() =>
        Array.from(document.querySelectorAll("[data-step] > button"), (card) => {
          const list = card.closest('[role="group"]')?.getAttribute("aria-label") ?? "";
          return `${list}: ${card.querySelector(".caption")?.textContent ?? ""}`;
        }),
      );
    await expect.poll(outline).toEqual(steps);
  }
}
