import { expect, test } from "vitest";
import { isAllowed } from "./allowed.js";

test.each([
  "MIT",
  "GPL-2.0-only OR MIT",
  "GPL-2.0-only / MIT",
  "Apache-2.0 WITH LLVM-exception",
  "(MIT OR GPL-2.0-only) AND Zlib",
  "MIT OR Zlib AND GPL-2.0-only",
])("allows %j", (expression) => expect(isAllowed(expression)).toBe(true));

test.each([
  "",
  "GPL-2.0-only",
  "MIT AND GPL-2.0-only",
  "MIT WITH Commons-Clause",
  "(MIT OR Zlib) AND GPL-2.0-only",
  "MIT GPL-2.0-only",
  "(MIT",
  "SEE LICENSE IN terms.txt",
])("refuses %j", (expression) => expect(isAllowed(expression)).toBe(false));
