import { useEffect, useState } from "react";
import { call, type Answer, type Method, type Params } from "./call";

export type Check<M extends Method> = {
  /** The last answer given. It outlives a refusal, so that nothing jumps while the user types. */
  answer: Answer<M> | null;
  error: Error | null;
  /** False while the outcome is still that of earlier parameters. */
  current: boolean;
};

/**
 * Asks the engine about what is being typed: at once on every change, dropping stale answers.
 * A change of `epoch` asks the same question again.
 */
export function useCheck<M extends Method>(method: M, params: Params<M>, epoch = ""): Check<M> {
  const question = JSON.stringify(params);
  const [outcome, setOutcome] = useState<Omit<Check<M>, "current"> & { question?: string }>({
    answer: null,
    error: null,
  });

  useEffect(() => {
    let wanted = true;
    call(method, JSON.parse(question) as Params<M>).then(
      (answer) => {
        if (wanted) setOutcome({ question, answer, error: null });
      },
      (error: unknown) => {
        if (wanted) setOutcome(({ answer }) => ({ question, answer, error: error as Error }));
      },
    );
    return () => {
      wanted = false;
    };
  }, [method, question, epoch]);

  return { answer: outcome.answer, error: outcome.error, current: outcome.question === question };
}
