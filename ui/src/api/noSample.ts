import type { Sample } from "./generated";

export const NO_SAMPLE: Sample = {
  file: null,
  size: null,
  at: null,
  data: null,
  steps: null,
  line: null,
};
