import { expect, test } from "vitest";
import { adoptDraft, adoptStep } from "./adopt";
import { begin, record, travel } from "./history";
import { reviewOf } from "./review";
import { allSteps, KEY, moveStep, nudgeStep, removeStep, type Draft } from "./tree";

const DRAFT = adoptDraft({
  trigger: { type: "manual" },
  steps: [{ type: "copy" }, { type: "if", then: [{ type: "copy" }] }, { type: "notify" }],
});
const [COPY = "", IF = "", INNER = ""] = allSteps(DRAFT).map(({ step }) => step[KEY]);

function fieldOf(draft: Draft, key: string): string | undefined {
  return allSteps(draft).find(({ step }) => step[KEY] === key)?.field;
}

test("every step gets an id of its own, and so does a copy", () => {
  expect(allSteps(DRAFT).map(({ step }) => step.id)).toEqual(["copy", "if", "copy_2", "notify"]);
  const copy = adoptStep(DRAFT, DRAFT.steps?.[1] ?? {});
  expect([copy.id, copy.then?.[0]?.id]).toEqual(["if_2", "copy_3"]);
  expect(copy[KEY]).not.toBe(IF);
});

test("steps that are copied together read each other's results", () => {
  const then = [
    { type: "copy", id: "copy" },
    { type: "notify", text: "{{steps.copy.path}} {{steps.notify}}" },
  ];
  const copy = adoptStep(DRAFT, { type: "if", then });
  expect(copy.then?.[1]?.text).toBe("{{steps.copy_3.path}} {{steps.notify}}");
});

test("a move down its own list lands on the slot that was shown", () => {
  const moved = moveStep(DRAFT, COPY, { parent: null, branch: "steps", index: 2 });
  expect(fieldOf(moved, COPY)).toBe("steps[1]");
  expect(moveStep(DRAFT, COPY, { parent: null, branch: "steps", index: 1 })).toBe(DRAFT);
});

test("a step cannot be moved into itself", () => {
  expect(moveStep(DRAFT, IF, { parent: IF, branch: "else", index: 0 })).toBe(DRAFT);
});

test("nudging visits every slot and stops at the ends", () => {
  let draft = DRAFT;
  const visited = Array.from({ length: 7 }, () =>
    fieldOf((draft = nudgeStep(draft, COPY, 1)), COPY),
  );
  expect(visited).toEqual([
    "steps[0].then[0]",
    "steps[0].then[1]",
    "steps[0].else[0]",
    "steps[1]",
    "steps[2]",
    "on_error[0]",
    "on_error[0]",
  ]);
  expect(nudgeStep(DRAFT, COPY, -1)).toBe(DRAFT);
});

test("an emptied branch is left out, and other steps keep their identity", () => {
  const { steps } = removeStep(DRAFT, INNER);
  expect(steps?.[1]).not.toHaveProperty("then");
  expect(steps?.[0]).toBe(DRAFT.steps?.[0]);
});

test("typing in one field is undone at once", () => {
  const typed = ["a", "ab"].reduce(
    (now, name) => record(now, { ...DRAFT, name }, "name"),
    begin(DRAFT),
  );
  expect(travel(typed, "past").draft).toBe(DRAFT);
  expect(travel(travel(typed, "past"), "future").draft.name).toBe("ab");
});

test("an error goes to the innermost card", () => {
  const { faults } = reviewOf(DRAFT, [{ field: "steps[1].then[0].to", message: "no" }]);
  expect([...faults]).toEqual([[INNER, [{ field: "to", message: "no" }]]]);
});

test("JSON with no flow to draw is refused", () => {
  expect(() => adoptDraft({ trigger: {}, steps: "copy" })).toThrow("list of steps");
  expect(() => adoptDraft({ trigger: {}, steps: [null] })).toThrow("needs a type");
});
