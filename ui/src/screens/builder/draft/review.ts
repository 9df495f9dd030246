import { useEffect, useState } from "react";
import { call } from "../../../api/call";
import { faultOf, faultsBelow, type Fault } from "../../../api/faults";
import { useLive } from "../../../api/hooks";
import { isFields, textOf } from "./adopt";
import { AUTOMATION, TRIGGER } from "./history";
import { allSteps, KEY, type Draft, type Fields } from "./tree";
import { inFormWords } from "./wording";

/** An `unfilled` one is about a field that is still empty: a thing to do, more than a mistake. */
export type CardFault = Fault & { unfilled?: boolean };

const NEEDS: Partial<Record<string, string>> = {
  folder: "a folder to watch",
  "api.folder": "the folder that its files are in",
  root: "a folder to search",
  to: "a destination",
  "rename.to": "a new name",
  sources: "the files to merge",
  from: "an expression for the records",
  url: "a URL",
  items: "a list of items",
  expression: "an expression",
  id: "an id",
  via: "a mail server",
  "email.to": "a recipient",
  "oauth2.token_url": "a token URL",
  "oauth2.client_id": "a client id",
  "oauth2.client_secret": "a client secret",
  "pages.next": "an expression for the next URL",
  code: "code",
};

function worded(fault: Fault, values: Fields): CardFault {
  const { field } = fault;
  const value = field
    ?.split(".")
    .reduce<unknown>((outer, name) => (isFields(outer) ? outer[name] : undefined), values);
  if (field === null || value !== "") return { field, message: inFormWords(fault.message) };
  const need = NEEDS[`${textOf(values.type)}.${field}`] ?? NEEDS[field] ?? `a ${field}`;
  return { field, message: `Needs ${need}`, unfilled: true };
}

/** What the core says of a draft, by card. It stays true of a card that has since been moved. */
export type Review = {
  sentences: Map<string, string>;
  faults: Map<string, CardFault[]>;
  /** As the core gave them, with whole field paths. */
  errors: Fault[];
};

export function reviewOf(
  draft: Draft,
  errors: Fault[],
  sentences: Record<string, string | undefined> = {},
): Review {
  const cards = new Map([["trigger", { key: TRIGGER, values: draft.trigger }]]);
  for (const { field, step } of allSteps(draft)) cards.set(field, { key: step[KEY], values: step });

  const review: Review = { sentences: new Map(), faults: new Map(), errors };
  for (const [field, { key }] of cards) {
    const sentence = sentences[field];
    if (sentence !== undefined) review.sentences.set(key, sentence);
  }
  for (const error of errors) {
    // The innermost card that the field lies in.
    const card = /^trigger|^(?:\.?(?:steps|on_error|then|else)\[\d+\])+/.exec(error.field ?? "");
    const { key, values } = cards.get(card?.[0] ?? "") ?? { key: AUTOMATION, values: draft };
    const own = card && key !== AUTOMATION ? faultsBelow([error], card[0]) : [error];
    const earlier = review.faults.get(key) ?? [];
    review.faults.set(key, [...earlier, ...own.map((fault) => worded(fault, values))]);
  }
  return review;
}

/** The check together with a refused save, which may stop at the first mistake. */
export function withRefusal(checked: Review, draft: Draft, errors: Fault[]): Review {
  const others = checked.errors.filter(({ field }) => errors.every((own) => own.field !== field));
  return { ...reviewOf(draft, [...errors, ...others]), sentences: checked.sentences };
}

/** Checks every edit at once, and again when a location or a script comes or goes. */
export function useReview(draft: Draft): Review {
  const [review, setReview] = useState(() => reviewOf(draft, []));
  const locations = useLive("list_locations", {}).data;
  const scripts = useLive("list_scripts", {}).data;
  useEffect(() => {
    let wanted = true;
    void call("check_draft", { automation: draft })
      .catch((error: unknown) => ({ errors: [faultOf(error as Error)], sentences: {} }))
      .then(({ errors, sentences }) => {
        if (wanted) setReview(reviewOf(draft, errors, sentences));
      });
    return () => {
      wanted = false;
    };
  }, [draft, locations, scripts]);
  return review;
}
