import { expect } from "vitest";
import type { Studio } from "./studio";

const SIZES = [
  [1024, 640],
  [1440, 900],
] as const;

/** Runs axe on the window as it is, and takes its picture at the smallest size and a large one. */
export async function inspectSizes(studio: Studio, name: string): Promise<void> {
  for (const [width, height] of SIZES) {
    await studio.resize(width, height);
    if (width === SIZES[0][0]) expect.soft(await studio.violations(), name).toEqual([]);
    await studio.screenshot(`${name} ${width}`);
  }
}
