import { expect, test } from "vitest";
import type { AutomationSummary } from "../../api/generated";
import { arrange } from "./arrange";

function automation(name: string, rest: Partial<AutomationSummary> = {}): AutomationSummary {
  return {
    id: 1,
    name,
    description: "",
    tags: [],
    params: [],
    state: "active",
    trigger_type: "manual",
    trigger: "Every day",
    folder: null,
    next_run: null,
    last_checked: null,
    problem: null,
    recent: [],
    ...rest,
  };
}

const all = [
  automation("Shop 10"),
  automation("Shop 2", { tags: ["Finance"] }),
  automation("Warehouse", { problem: "The server did not answer." }),
  automation("Tax", { state: "auto_paused" }),
];

function names(search: string): string[] {
  return arrange(all, search).map(({ name }) => name);
}

test("problems and automatic pauses come first, then names in natural order", () => {
  expect(names("")).toEqual(["Tax", "Warehouse", "Shop 2", "Shop 10"]);
});

test("a search needs every word, in any field and any case", () => {
  expect(names(" finance SHOP ")).toEqual(["Shop 2"]);
  expect(names("finance tax")).toEqual([]);
});

test("a tag keeps only the automations that have it", () => {
  expect(arrange(all, "", ["Finance"]).map(({ name }) => name)).toEqual(["Shop 2"]);
});
