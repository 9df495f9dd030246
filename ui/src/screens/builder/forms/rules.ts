import type { Rule, RuleField, RuleOp } from "../../../api/generated";
import type { Fields } from "../draft/tree";

type Ops = Partial<Record<RuleOp, string>>;
type Subject = { label: string; ops: Ops; example: string; startsAs?: string };

const SAME: Ops = { is: "is", is_not: "is not" };
const TEXT: Ops = {
  contains: "contains",
  starts_with: "starts with",
  ends_with: "ends with",
  ...SAME,
  glob: "is like (with *)",
  matches: "matches regex",
  greater: "sorts after",
  less: "sorts before",
};
const SIZE: Ops = { greater: "is more than", less: "is less than", ...SAME };

/** What a rule can be about. Only an inbox tells who brought a file. */
const SUBJECTS: Record<string, Subject> = {
  name: { label: "Name", ops: TEXT, example: "Such as orders" },
  stem: { label: "Name, no extension", ops: TEXT, example: "Such as orders" },
  path: { label: "Path", ops: TEXT, example: "Such as /in/2027/" },
  size: { label: "Size", ops: SIZE, example: "Such as 10 KB" },
  type: { label: "Type", ops: SAME, example: "file or folder", startsAs: "folder" },
  actor_id: { label: "Inbox user", ops: TEXT, example: "Their user name" },
  actor_type: { label: "Brought by", ops: SAME, example: "User or System", startsAs: "User" },
} satisfies Record<RuleField, Subject>;

export const NEW_RULE: Rule = { field: "name", op: "contains", value: "" };

function subjectOf(field: string): Subject {
  const known = Object.hasOwn(SUBJECTS, field) ? SUBJECTS[field] : undefined;
  return known ?? { label: field, ops: TEXT, example: "" };
}

type Choices = { fields: Record<string, string>; ops: Record<string, string>; example: string };

/** What a rule's controls offer. Whatever YAML has chosen is among it. */
export function choicesFor(field: string, op: string): Choices {
  const { ops, example } = subjectOf(field);
  const names = [...new Set([...Object.keys(SUBJECTS), field])];
  return {
    fields: Object.fromEntries(names.map((name) => [name, subjectOf(name).label])),
    ops: op in ops ? ops : { ...ops, [op]: op.replaceAll("_", " ") },
    example,
  };
}

/** The rule about another field. Its test and value stay only if they mean the same there. */
export function withSubject(rule: Fields, from: string, field: string): Fields {
  const { ops, startsAs = "" } = subjectOf(field);
  if (ops === TEXT && subjectOf(from).ops === TEXT) return { ...rule, field };
  return { field, op: Object.keys(ops)[0], value: startsAs };
}
