import { createElement } from "react";
import { renderToStaticMarkup } from "react-dom/server";
import { expect, test } from "vitest";
import { ListenerState } from "./ListenerState";

function warns(url: string, is_loopback: boolean): boolean {
  const listener = { url, is_loopback, inbox: null, problem: null };
  return renderToStaticMarkup(createElement(ListenerState, { listener })).includes("Without HTTPS");
}

test("only plain HTTP beyond this computer is warned of", () => {
  expect(warns("http://0.0.0.0:8080", false)).toBe(true);
  expect(warns("http://127.0.0.1:8080", true)).toBe(false);
  expect(warns("https://0.0.0.0:8443", false)).toBe(false);
  expect(warns("sftp://0.0.0.0:2222", false)).toBe(false);
});
