import type { Studio } from "./studio";

/** An XPath to the control that has this label. */
function labelled(label: string): string {
  const named = `@aria-label="${label}" or @id=//label[.="${label}"]/@for or ../self::label="${label}"`;
  return `//*[self::input or self::select or self::textarea or @contenteditable][${named}]`;
}

/** The fields of whatever form is open, by their labels. */
export class Form {
  constructor(private readonly studio: Studio) {}

  /** Opens an item of an automation's menu. */
  static async open(studio: Studio, automation: string, item: string): Promise<Form> {
    await studio.press(`More for ${automation}`);
    await studio.press(item);
    return new Form(studio);
  }

  async control(label: string): Promise<WebdriverIO.Element> {
    await this.studio.has(labelled(label));
    return this.studio.browser.$(labelled(label)).getElement();
  }

  async value(label: string): Promise<string> {
    return (await this.control(label)).getValue();
  }

  async focus(label: string): Promise<void> {
    await this.studio.click(labelled(label));
  }

  /** Replaces the field's text, key by key. */
  async fill(label: string, text: string): Promise<void> {
    await this.focus(label);
    await this.studio.browser.keys(["Control", "a"]);
    await this.type(text);
  }

  /** Types wherever the focus is. */
  async type(text: string): Promise<void> {
    for (const key of text) await this.studio.browser.keys(key);
  }

  /** Clicks cells of the grid that is showing. */
  async toggle(...cells: string[]): Promise<void> {
    for (const cell of cells) await this.studio.click(`//*[@aria-pressed][.="${cell}"]`);
  }

  async choose(label: string, option: string): Promise<void> {
    await (await this.control(label)).selectByVisibleText(option);
  }

  /** The message that the field gives as its own. */
  async error(label: string): Promise<string> {
    const id = await (await this.control(label)).getAttribute("aria-describedby");
    return this.studio.browser.$(`[id="${id ?? ""}"]`).getText();
  }

  /** The text, or an attribute, of everything that matches. */
  async all(selector: string, attribute?: string): Promise<(string | null)[]> {
    return this.studio.browser.execute(
      (target, name) =>
        Array.from(document.querySelectorAll(target), (element) =>
          name ? element.getAttribute(name) : element.textContent,
        ),
      selector,
      attribute ?? "",
    );
  }
}
