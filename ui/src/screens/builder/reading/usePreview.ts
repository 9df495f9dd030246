import { keepPreviousData, skipToken, useQuery } from "@tanstack/react-query";
import { call } from "../../../api/call";
import type { Preview, ReadOptions } from "../../../api/generated";
import { useSettled } from "../../../lib/useSettled";
import { inFormWords } from "../draft/wording";
import { useScope } from "../forms/scope";
import { READ_OPTIONS } from "./options";
import { PAUSE_MS } from "./useSource";

/** These say how the steps run, and change no record. */
const PACE = ["interval", "concurrency"];

export type Previewing = {
  preview?: Preview;
  /** Why the file cannot be fetched, or would fail. */
  problem?: string;
};

/** The source as the form's read options make it, `without` some of them. */
export function usePreview(...without: (keyof ReadOptions)[]): Previewing {
  const { values, source } = useScope();
  const { file, key, automation, inherited } = source;
  const given = inherited ?? values;
  // Only raw content is cut differently when it is read line by line.
  const idle = [...PACE, ...without, ...(given.format === "raw" ? [] : ["mode"])];
  const names = READ_OPTIONS.filter((name) => !idle.includes(name));
  const chosen = Object.fromEntries(names.map((name) => [name, given[name]]));
  const options: unknown = JSON.parse(useSettled(JSON.stringify(chosen), PAUSE_MS));
  const { data, error } = useQuery({
    queryKey: ["preview_read", key, automation, options],
    queryFn: file ? () => call("preview_read", { automation, file, options }) : skipToken,
    placeholderData: file ? keepPreviousData : undefined,
  });
  const problem = error?.message ?? data?.problem;
  return { preview: data, problem: problem ? inFormWords(problem) : undefined };
}
