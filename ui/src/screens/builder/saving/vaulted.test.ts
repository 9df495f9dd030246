import { expect, test } from "vitest";
import { withVaulted } from "./vaulted";

const SENT = { steps: [{ type: "notify" }, { headers: { "X-Api-Key": "hush", "X-Id": "1" } }] };

test("only what went into the vault changes", () => {
  const headers = { "X-Api-Key": { secret: "key" }, "X-Id": "1" };
  const next = withVaulted(SENT, { steps: [{ type: "notify", id: "notify" }, { headers }] });
  expect(next).toEqual({ steps: [{ type: "notify" }, { headers }] });
  expect(next.steps[0]).toBe(SENT.steps[0]);
  expect(withVaulted(SENT, structuredClone(SENT))).toBe(SENT);
});
