import { expect, test } from "vitest";
import { choicesFor, withSubject } from "./rules";

test("a rule keeps its test and value only among fields of one kind", () => {
  const rule = { field: "name", op: "starts_with", value: "orders" };
  expect(withSubject(rule, "name", "stem")).toEqual({ ...rule, field: "stem" });
  expect(withSubject(rule, "name", "size")).toEqual({ field: "size", op: "greater", value: "" });
  const type = { field: "type", op: "is", value: "folder" };
  expect(withSubject(type, "type", "actor_type")).toMatchObject({ value: "User" });
});

test("what only YAML can choose is still shown", () => {
  expect(choicesFor("name", "is").fields).not.toHaveProperty("colour");
  expect(choicesFor("colour", "is").fields).toHaveProperty("colour");
  expect(choicesFor("size", "ends_with").ops).toHaveProperty("ends_with", "ends with");
});
