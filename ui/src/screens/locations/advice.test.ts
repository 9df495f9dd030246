import { expect, test } from "vitest";
import type { Location, Trial } from "../../api/generated";
import { checkpointsOf, keyToConfirm, withLabels } from "./advice";

const stages = (location: Location): string =>
  checkpointsOf(location)
    .map(({ stage }) => stage)
    .join(" ");

test("only a location that shows an identity has that stage", () => {
  const ftp = { type: "ftp", host: "", user: "", root: "/" } as const;
  expect(stages(ftp)).toBe("reach identity login list");
  expect(stages({ ...ftp, tls: "none" })).toBe("reach login list");
  expect(stages({ type: "smtp", host: "", from: "" })).toBe("reach identity login");
  expect(stages({ type: "azure", account: "", container: "", root: "/" })).toBe("reach login list");
});

test("a refused certificate leaves nothing to trust", () => {
  const error = { code: "host_key", field: null, message: "", retry: false } as const;
  const trial: Trial = { stages: ["reach", "identity"], host_key: null, error };
  expect(keyToConfirm(trial)).toBeNull();
  expect(keyToConfirm({ ...trial, host_key: "SHA256:a" })).toBe("SHA256:a");
  expect(keyToConfirm({ ...trial, host_key: "SHA256:a", error: null })).toBeNull();
});

test("a refused certificate is answered in the form's words", () => {
  const refusal = "the server's certificate has expired, so nothing was sent";
  expect(withLabels(`${refusal}; get it from its owner and name it in \`ca_file\``)).toContain(
    "name it in “Certificate file”",
  );
});
