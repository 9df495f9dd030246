import { useEffect, useState } from "react";
import { call } from "../../../api/call";
import { faultOf, faultsBelow, type Fault } from "../../../api/faults";
import { useLive } from "../../../api/hooks";
import { AUTOMATION, TRIGGER } from "./history";
import { allSteps, KEY, type Draft } from "./tree";

/** What the core says of a draft, by card. It stays true of a card that has since been moved. */
export type Review = {
  sentences: Map<string, string>;
  faults: Map<string, Fault[]>;
  /** As the core gave them, with whole field paths. */
  errors: Fault[];
};

export function reviewOf(
  draft: Draft,
  errors: Fault[],
  sentences: Record<string, string | undefined> = {},
): Review {
  const cards = new Map([["trigger", TRIGGER]]);
  for (const { field, step } of allSteps(draft)) cards.set(field, step[KEY]);

  const review: Review = { sentences: new Map(), faults: new Map(), errors };
  for (const [field, key] of cards) {
    const sentence = sentences[field];
    if (sentence !== undefined) review.sentences.set(key, sentence);
  }
  for (const error of errors) {
    // The innermost card that the field lies in.
    const card = /^trigger|^(?:\.?(?:steps|on_error|then|else)\[\d+\])+/.exec(error.field ?? "");
    const key = (card && cards.get(card[0])) ?? AUTOMATION;
    const own = card && key !== AUTOMATION ? faultsBelow([error], card[0]) : [error];
    review.faults.set(key, [...(review.faults.get(key) ?? []), ...own]);
  }
  return review;
}

/** Checks every edit at once, and again when a location comes or goes. */
export function useReview(draft: Draft): Review {
  const [review, setReview] = useState(() => reviewOf(draft, []));
  const locations = useLive("list_locations", {}).data;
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
  }, [draft, locations]);
  return review;
}
