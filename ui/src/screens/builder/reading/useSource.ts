import { skipToken, useQuery } from "@tanstack/react-query";
import { call } from "../../../api/call";
import type { Sample, SampleFile, TemplateContext } from "../../../api/generated";
import { fileName } from "../../../lib/text";
import { useSettled } from "../../../lib/useSettled";
import { isFields, textOf } from "../draft/adopt";
import type { Draft, DraftStep, Fields } from "../draft/tree";
import { sourceOf, type Sampling } from "../sample/useSample";
import { inheritedOptions } from "./inherited";

/** A file is fetched once typing has paused for this long. */
export const PAUSE_MS = 250;

/** The file that a card's read options are tried on. */
export type Source = {
  file: SampleFile | null;
  name: string;
  /** It stands for the file in query keys. */
  key: string | number;
  /** As much of the draft as finding the file takes. */
  automation: { location: unknown; trigger: object };
  /** The trigger's read options, where they stand in for the step's. */
  inherited?: Fields;
  /** Asks for another sample. A step that names its own file has no use for one. */
  choose?: () => void;
};

export function readsFile(step?: DraftStep): boolean {
  return step?.type === "read" || (step?.type === "convert" && step.from == null);
}

/** The file at the step's own path, if it has one, else the sample. */
export function useSource(
  draft: Draft,
  step: DraftStep | undefined,
  context: TemplateContext,
  sampling: Sampling,
): Source {
  const written = readsFile(step) ? textOf(step?.source) : "";
  const isOwn = !["", "previous", "trigger"].includes(written);
  const path = useResult("path", isOwn ? written : "", context);
  const automation = sourceOf(draft, undefined);
  if (isOwn) {
    const file = path === null ? null : ({ kind: "path", path } as const);
    return { file, name: fileName(path ?? ""), key: path ?? "", automation };
  }
  const { file, name, serial, setChoosing } = sampling;
  const own = step?.type === "convert" ? step.read : step;
  const inherited = readsFile(step) ? inheritedOptions(own, draft.trigger.read) : undefined;
  return { file, name, key: serial, automation, inherited, choose: () => setChoosing(true) };
}

/** What a `convert` step's `condition`, `map` and `to` see: its first record as `data`. */
export function useRecord(
  step: DraftStep | undefined,
  context: TemplateContext,
  { file, key, automation, inherited }: Source,
): Sample | undefined {
  const converts = step?.type === "convert";
  const from = converts ? textOf(step.from) : "";
  const given = useResult("expression", from && `(${from})[0]`, context);
  const options = inherited ?? (converts && isFields(step.read) ? step.read : {});
  const read = useSettled(JSON.stringify({ ...options, mode: "per_line" }), PAUSE_MS);
  // A trigger that took the file line by line would hand on the same records.
  const trigger = { ...automation.trigger, read: JSON.parse(read) as unknown };
  const params = { automation: { ...automation, trigger }, first_line: 1, lines: 1 };
  const isFetched = converts && readsFile(step) && file !== null;
  const loaded = useQuery({
    queryKey: ["first_record", isFetched && key, params],
    queryFn: isFetched ? () => call("load_sample", { ...params, file }) : skipToken,
  });
  if (!converts) return undefined;
  const first = loaded.data?.passes[0]?.sample;
  const data = first?.data ?? given;
  const sample = { ...context.sample, data, line: data === null ? null : 1 };
  return { ...sample, file: sample.file ?? first?.file ?? null };
}

/** What a template gives on the sample. Null while it is empty or has a mistake. */
function useResult(
  kind: "path" | "expression",
  typed: string,
  context: TemplateContext,
): string | null {
  const text = useSettled(typed, PAUSE_MS);
  const { data } = useQuery({
    queryKey: ["try_template", kind, text, context],
    queryFn: text === "" ? skipToken : () => call("try_template", { text, kind, context }),
  });
  return typed === "" ? null : (data?.result ?? null);
}
