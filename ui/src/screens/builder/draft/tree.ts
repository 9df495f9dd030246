import type { Automation, Step } from "../../../api/generated";

/** A step's identity on screen. Its `id` will not do, as the user edits that. JSON leaves it out. */
export const KEY = Symbol("key");

export type Branch = "steps" | "on_error" | "then" | "else";
export type Fields = Record<string, unknown>;
type Holder = { [Name in Branch]?: DraftStep[] };

/** A step that may hold any mistake, even a type that does not exist. */
export type DraftStep = Fields & Holder & { [KEY]: string; type: string };
export type Draft = Fields & Holder & { trigger: Fields };

/** A place between steps. The lanes, `steps` and `on_error`, have no parent. */
export type Slot = { parent: string | null; branch: Branch; index: number };
export type Placed = { step: DraftStep; slot: Slot; field: string };

export const LANES: Branch[] = ["steps", "on_error"];
const BRANCHES: Partial<Record<string, Branch[]>> = {
  if: ["then", "else"],
  for_each: ["steps"],
  find: ["steps"],
} satisfies Partial<Record<Step["type"], Branch[]>>;

export const BLANK: Automation = {
  name: "New automation",
  trigger: { type: "file", folder: "" },
  steps: [],
};

export function branchesOf({ type }: { type: string }): Branch[] {
  return Object.hasOwn(BRANCHES, type) ? (BRANCHES[type] ?? []) : [];
}

/** Every slot from top to bottom, each with the step that follows it in its list. */
function* walk(
  holder: Holder,
  branches = LANES,
  parent: string | null = null,
  prefix = "",
): Generator<Omit<Placed, "step"> & { step?: DraftStep }> {
  for (const branch of branches) {
    const steps = holder[branch] ?? [];
    for (let index = 0; index <= steps.length; index++) {
      const [step, field] = [steps[index], `${prefix}${branch}[${index}]`];
      yield { step, field, slot: { parent, branch, index } };
      if (step) yield* walk(step, branchesOf(step), step[KEY], `${field}.`);
    }
  }
}

/** Every step from top to bottom. */
export function allSteps(draft: Draft): Placed[] {
  return [...walk(draft)].filter((each): each is Placed => each.step !== undefined);
}

/**
 * The draft with only the ids of its steps, which is all that a template can see of them. It stays
 * the same while a field is typed in, so completions are not fetched again.
 */
export function outlineOf(draft: Draft): Fields {
  const ids = (lane: Branch): Fields[] =>
    [...walk(draft, [lane])].flatMap(({ step }) => (step ? [{ id: step.id }] : []));
  return { ...draft, steps: ids("steps"), on_error: ids("on_error") };
}

export function locate(draft: Draft, key: string): Placed | undefined {
  return allSteps(draft).find(({ step }) => step[KEY] === key);
}

/** Rewrites one list. All else keeps its identity, so that its cards are not drawn again. */
function withList(draft: Draft, slot: Slot, change: (steps: DraftStep[]) => DraftStep[]): Draft {
  function rewrite<T extends Holder>(holder: T): T {
    const steps = change(holder[slot.branch] ?? []);
    const required = slot.parent === null && slot.branch === "steps";
    return withField(holder, slot.branch, steps.length > 0 || required ? steps : undefined);
  }
  return slot.parent === null ? rewrite(draft) : updateStep(draft, slot.parent, rewrite);
}

/** A copy with one field changed. Undefined leaves the field out: to the core, null is a value. */
export function withField<T extends object>(fields: T, name: string, value: unknown): T {
  const next = { ...fields, [name]: value };
  if (value === undefined) Reflect.deleteProperty(next, name);
  return next;
}

export function updateStep(
  draft: Draft,
  key: string,
  change: (step: DraftStep) => DraftStep,
): Draft {
  const at = locate(draft, key);
  return at
    ? withList(draft, at.slot, (steps) => steps.with(at.slot.index, change(at.step)))
    : draft;
}

export function insertStep(draft: Draft, slot: Slot, step: DraftStep): Draft {
  return withList(draft, slot, (steps) => steps.toSpliced(slot.index, 0, step));
}

export function removeStep(draft: Draft, key: string): Draft {
  const at = locate(draft, key);
  return at ? withList(draft, at.slot, (steps) => steps.toSpliced(at.slot.index, 1)) : draft;
}

function sameList(one: Slot, other: Slot): boolean {
  return one.parent === other.parent && one.branch === other.branch;
}

/** Moves a step to a slot of the draft as it is now. A move into itself changes nothing. */
export function moveStep(draft: Draft, key: string, to: Slot): Draft {
  const from = locate(draft, key);
  if (!from) return draft;
  const rest = removeStep(draft, key);
  if (to.parent !== null && !locate(rest, to.parent)) return draft;
  const within = sameList(from.slot, to);
  const index = within && from.slot.index < to.index ? to.index - 1 : to.index;
  if (within && index === from.slot.index) return draft;
  return insertStep(rest, { ...to, index }, from.step);
}

/** Moves a step to the next slot up or down, which may be in a branch or the error lane. */
export function nudgeStep(draft: Draft, key: string, by: 1 | -1): Draft {
  const from = locate(draft, key);
  if (!from) return draft;
  const rest = removeStep(draft, key);
  const slots = [...walk(rest)].map(({ slot }) => slot);
  const here = slots.findIndex(
    (slot) => sameList(slot, from.slot) && slot.index === from.slot.index,
  );
  const to = slots[here + by];
  return to ? insertStep(rest, to, from.step) : draft;
}

/** The slot below a step, or the end of the main lane if there is no such step. */
export function slotAfter(draft: Draft, key: string): Slot {
  const slot = locate(draft, key)?.slot;
  if (slot) return { ...slot, index: slot.index + 1 };
  return { parent: null, branch: "steps", index: draft.steps?.length ?? 0 };
}
