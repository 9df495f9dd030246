import { expect, test } from "vitest";
import type { KeySummary } from "../../api/generated";
import { expiryWarning, spaced } from "./keyWords";

const END = "2027-03-01T12:00:00Z";
const facts = { fingerprint: "", owner: "", is_private: false, created: "", problem: null };
const KEY: KeySummary = {
  name: "bank",
  facts: { ...facts, expires: END },
  expires_soon: true,
  used_by: ["Payroll"],
};

test("only a key in use is warned of", () => {
  const calm = [
    { ...KEY, used_by: [] },
    { ...KEY, expires_soon: false },
  ];
  expect(expiryWarning(calm, 0)).toBeNull();
  expect(expiryWarning([...calm, KEY], 0)).toContain("“bank” expires on");
  expect(expiryWarning([KEY], Date.parse(END))).toContain("“bank” expired on");
  expect(expiryWarning([KEY, KEY], 0)).toContain("2 keys");
});

test("a fingerprint is read in fours", () => {
  expect(spaced("0123456789AB")).toBe("0123 4567 89AB");
});
