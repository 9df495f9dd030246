import { expect, test } from "vitest";
import { closingBraces, columnName, nameAtEnd, reference, underlined } from "./editing";

test("a variable gets braces only in plain text", () => {
  expect(reference("path", "/out/", "data.id")).toBe("{{data.id}}");
  expect(reference("path", "/{{ a }}/", "data.id")).toBe("{{data.id}}");
  expect(reference("path", "/{{ $trim(", "data.id")).toBe("data.id");
  expect(reference("expression", "", "data.id")).toBe("data.id");
});

test.each([
  ["{{ $upp", "$upp"],
  ["1 + file.na", "file.na"],
  ["data.`Order i", "data.`Order i"],
  ["data.`a b` & data.pré", "data.pré"],
  ["{{ ", ""],
])("the name being typed in %s", (before, name) => {
  expect(nameAtEnd(before)).toBe(name);
});

test("braces are closed once", () => {
  expect(closingBraces("template", "")).toBe("}}");
  expect(closingBraces("template", " }}")).toBe("");
  expect(closingBraces("template", "-{{uuid}}")).toBe("}}");
  expect(closingBraces("expression", "")).toBe("");
});

test("an underline counts code points, and is never empty", () => {
  expect(underlined("😀 ab", { message: "", start: 2, end: 4 })).toEqual({ from: 3, to: 5 });
  expect(underlined("a😀", { message: "", start: 2, end: 2 })).toEqual({ from: 1, to: 3 });
});

test("a chip shows a column's own name, however it is quoted", () => {
  const labels = ["data.id", "data.content.`Order id`", 'data."a`b"'];
  expect(labels.map(columnName)).toEqual(["id", "Order id", "a`b"]);
  expect(nameAtEnd('data."a`b" & file.na')).toBe("file.na");
});
