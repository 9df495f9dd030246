import {
  allSteps,
  branchesOf,
  KEY,
  LANES,
  type Branch,
  type Draft,
  type DraftStep,
  type Fields,
} from "./tree";

let lastKey = 0;

export function isFields(value: unknown): value is Fields {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** A value as a field shows it. YAML may have put anything there. */
export function textOf(value: unknown): string {
  return typeof value === "string" ? value : value == null ? "" : JSON.stringify(value);
}

function withSteps(
  holder: Fields,
  branches: Branch[],
  adopt: (step: unknown) => DraftStep,
): Fields {
  const lists = branches.flatMap((branch): [Branch, DraftStep[]][] => {
    const list = holder[branch];
    if (list == null) return [];
    if (!Array.isArray(list)) throw new Error(`“${branch}” must be a list of steps.`);
    return [[branch, list.map(adopt)]];
  });
  return { ...holder, ...Object.fromEntries(lists) };
}

function keyed(step: unknown): DraftStep {
  if (!isFields(step) || typeof step.type !== "string") throw new Error("Each step needs a type.");
  const { type } = step;
  return { ...withSteps(step, branchesOf({ type }), keyed), type, [KEY]: `step-${++lastKey}` };
}

/** Gives out ids that no step of the draft has: `copy`, `copy_2`, and so on. */
function idMaker(draft: Draft): (wanted: string) => string {
  const taken = new Set(allSteps(draft).map(({ step }) => step.id));
  return (wanted) => {
    let id = wanted;
    for (let number = 2; taken.has(id); number++) id = `${wanted.replace(/_\d+$/, "")}_${number}`;
    taken.add(id);
    return id;
  };
}

/** Makes any JSON a draft. It throws only if there is no flow to draw; the core judges the rest. */
export function adoptDraft(json: unknown): Draft {
  if (!isFields(json) || !isFields(json.trigger)) {
    throw new Error("An automation needs a name, a trigger and steps.");
  }
  const draft = withSteps(json, LANES, keyed) as Draft;
  const freeId = idMaker(draft);
  for (const { step } of allSteps(draft)) step.id ??= freeId(step.type);
  return draft;
}

/** A new step or a copy of one, with all that is in it, under ids that are free in the draft. */
export function adoptStep(draft: Draft, model: Fields): DraftStep {
  const [copy, freeId] = [keyed(model), idMaker(draft)];
  const steps = allSteps({ trigger: {}, steps: [copy] }).map(({ step }) => step);
  const newIds = new Map<string, string>();
  for (const step of steps) {
    const [old, id] = [textOf(step.id), freeId(textOf(step.id) || step.type)];
    step.id = id;
    // A step cannot read its own result, so there the name means the one that it was copied from.
    if (old !== "" && steps.length > 1) newIds.set(old, id);
  }
  for (const step of steps) {
    const branches: string[] = branchesOf(step);
    for (const field of Object.keys(step).filter((name) => !branches.includes(name))) {
      step[field] = withIds(step[field], newIds);
    }
  }
  return copy;
}

/** Steps that are copied together go on reading each other's results. */
function withIds(value: unknown, ids: Map<string, string>): unknown {
  if (typeof value === "string") {
    return value.replace(/(?<=\bsteps\.)\w+/g, (id) => ids.get(id) ?? id);
  }
  if (Array.isArray(value)) return value.map((item) => withIds(item, ids));
  if (!isFields(value)) return value;
  return Object.fromEntries(Object.entries(value).map(([name, own]) => [name, withIds(own, ids)]));
}
