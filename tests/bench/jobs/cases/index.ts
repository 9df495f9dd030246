import type { Case } from "../case";
import { CONVERTING } from "./converting";
import { FILE_STEPS } from "./file-steps";
import { FLOW } from "./flow";
import { FORMATS } from "./formats";
import { LOCATIONS } from "./locations";
import { MESSAGES } from "./messages";
import { PACKING } from "./packing";
import { RECEIVING } from "./receiving";
import { SCALE } from "./scale";
import { TRIGGERS } from "./triggers";
import { WEBHOOKS } from "./webhooks";

export const CASES: Case[] = [
  ...FORMATS,
  ...CONVERTING,
  ...FLOW,
  ...FILE_STEPS,
  ...PACKING,
  ...WEBHOOKS,
  ...MESSAGES,
  ...TRIGGERS,
  ...RECEIVING,
  ...LOCATIONS,
  ...SCALE,
];
