import { expect, test } from "vitest";
import { rescoped } from "./providers";

test("a preset's scope follows who logs in, and any other stays", () => {
  const app = "https://outlook.office365.com/.default";
  const user = rescoped(app, "smtp", false);
  expect(user).toBe("offline_access https://outlook.office.com/SMTP.Send");
  expect(rescoped(user, "smtp", true)).toBe(app);
  expect(rescoped("mail.read", "imap", true)).toBe("mail.read");
});
