import type { Automation } from "../../api/generated";
import { isFields, textOf } from "../builder/draft/adopt";

type Asking = {
  label: string;
  kind: "folder" | "text" | "addresses" | "key" | "secret";
  hint?: string;
  /** With no answer it is left out. Any other stays empty, for the builder to ask again. */
  optional?: boolean;
};

/** The fields in which a recipe can only give an example, by the type that has them. */
const ASKED: Partial<Record<string, Asking>> = {
  "file.folder": { label: "Folder to watch", kind: "folder" },
  "find.root": { label: "Folder to search", kind: "folder" },
  "webhook.url": { label: "The API’s URL", kind: "text" },
  "webhook.authorization": {
    label: "The API’s authorization",
    kind: "secret",
    hint: "A secret that holds, for example, Bearer and your token.",
    optional: true,
  },
  "email.to": { label: "Send the mail to", kind: "text" },
  "email.senders": {
    label: "Take mail from",
    kind: "addresses",
    hint: "Addresses or domains, with commas between them. With none, anyone’s mail is taken.",
    optional: true,
  },
  "pgp_encrypt.key": {
    label: "Encrypt for",
    kind: "key",
    hint: "The recipient’s public PGP key. Add it with +.",
  },
  "pgp_encrypt.sign_with": {
    label: "Sign with",
    kind: "key",
    hint: "A private key of your own. With none, files are not signed.",
    optional: true,
  },
};

/** `id` is the field's place in the automation. */
export type Question = Asking & { id: string; example: string };
export type Answers = Partial<Record<string, string>>;

/** A copy in which each asked field has what `answer` gives for it. */
function rewrite(json: unknown, answer: (question: Question) => unknown, at = ""): unknown {
  if (Array.isArray(json)) {
    return json.map((item, index) => rewrite(item, answer, `${at}.${index}`));
  }
  if (!isFields(json)) return json;
  const fields = Object.entries(json).map(([name, value]): [string, unknown] => {
    const [id, asking] = [`${at}.${name}`, ASKED[`${textOf(json.type)}.${name}`]];
    if (!asking || value === null) return [name, rewrite(value, answer, id)];
    return [name, answer({ ...asking, id, example: [value].flat().map(textOf).join(", ") })];
  });
  return Object.fromEntries(fields.filter(([, value]) => value !== undefined));
}

export function questionsOf(automation: Automation): Question[] {
  const questions: Question[] = [];
  rewrite(automation, (question) => questions.push(question));
  return questions;
}

/** A draft with none of the recipe's examples left in it. */
export function withAnswers(automation: Automation, answers: Answers): unknown {
  return rewrite(automation, ({ id, kind, optional }) => {
    const text = answers[id]?.trim() ?? "";
    if (text === "") return optional ? undefined : "";
    if (kind === "addresses") return text.split(",").flatMap((each) => each.trim() || []);
    return kind === "secret" ? { secret: text } : text;
  });
}
