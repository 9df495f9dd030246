import { expect, test } from "vitest";
import { loginOf, withLogin, type Logins } from "./logins";

const LOGINS: Logins = {
  password: { label: "", needs: ["password"] },
  key: { label: "", needs: ["key"], allows: ["passphrase"] },
  both: { label: "", needs: ["key", "password"], allows: ["passphrase"] },
  agent: { label: "", needs: [] },
};
const STORED = { secret: "a" };

test("a stored location opens on its own way to log in, and a new one on the first", () => {
  expect(loginOf(LOGINS, {})).toBe("password");
  expect(loginOf(LOGINS, { type: "sftp", password: null })).toBe("agent");
  expect(loginOf(LOGINS, { type: "sftp", key: STORED, passphrase: STORED })).toBe("key");
  expect(loginOf(LOGINS, { type: "sftp", key: STORED, password: STORED })).toBe("both");
});

test("hidden credentials are dropped, and a stored one comes back with its field", () => {
  const saved = { key: STORED };
  const values = withLogin(LOGINS, "agent", { ...saved, passphrase: "typed" }, saved);
  expect(JSON.stringify(values)).toBe("{}");
  expect(withLogin(LOGINS, "key", values, saved)).toEqual(saved);
});
