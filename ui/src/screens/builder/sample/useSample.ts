import { useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { call } from "../../../api/call";
import type { DryReport, Sample, SampleFile } from "../../../api/generated";
import { NO_SAMPLE } from "../../../api/noSample";
import { fileName } from "../../../lib/text";
import { textOf } from "../draft/adopt";
import type { Draft } from "../draft/tree";
import { inFormWords } from "../draft/wording";

const PAGE = 100;

export type Sampling = {
  file: SampleFile | null;
  name: string;
  /** Counts the files chosen. It stands for the file in query keys, as a dropped one is large. */
  serial: number;
  choose: (file: SampleFile) => void;
  /** Whether the dialog that asks for a file is open. */
  choosing: boolean;
  setChoosing: (choosing: boolean) => void;
  line: number;
  goTo: (line: number) => void;
  report?: DryReport;
  /** Why the file cannot be fetched or read. */
  problem?: string;
  loading: boolean;
  /** What the first step sees on this line. */
  sample: Sample;
};

/** Where samples can be listed. Null if the trigger has no such place: a mail folder is none. */
export function folderOf({ trigger }: Draft): string | null {
  return trigger.type === "file" || trigger.type === "api" ? textOf(trigger.folder) : null;
}

/** The part of a draft that decides which files it takes. Its templates see the zone and params. */
export function selectionOf({ location, zone, params, trigger }: Draft): object {
  const { type, folder, recursive, extensions, filter, done_file } = trigger;
  const selecting = { type, folder, recursive, extensions, filter, done_file };
  return { location, zone, params, trigger: selecting };
}

/** The part that decides how a chosen file is read. Editing a rule must not fetch it again. */
export function sourceOf(
  { location, trigger }: Draft,
  read: unknown,
): { location: unknown; trigger: object } {
  const { type, folder, extensions } = trigger;
  return { location, trigger: { type, folder, extensions, read } };
}

function nameOf(file: SampleFile, loaded: string | null): string {
  if (file.kind === "run") return loaded === null ? `Run ${file.id}` : fileName(loaded);
  return file.kind === "path" ? fileName(file.path) : file.name;
}

export function useSample(draft: Draft, run?: number): Sampling {
  const first: SampleFile | null = run === undefined ? null : { kind: "run", id: run };
  const [{ file, serial }, setChoice] = useState<Pick<Sampling, "file" | "serial">>({
    file: first,
    serial: 0,
  });
  const [wanted, goTo] = useState(1);
  const [choosing, setChoosing] = useState(false);
  const automation = sourceOf(draft, draft.trigger.read);
  const firstLine = wanted - ((wanted - 1) % PAGE);
  const loaded = useQuery({
    queryKey: ["load_sample", serial, automation, firstLine],
    queryFn: () =>
      file && call("load_sample", { automation, file, first_line: firstLine, lines: PAGE }),
    enabled: file !== null,
    // Another file's lines must not show under this one's name.
    placeholderData: (last, query) => (query?.queryKey[1] === serial ? last : undefined),
  });
  const report = loaded.data ?? undefined;
  // Other read options may leave fewer lines.
  const last = Math.max(report?.lines ?? 1, 1);
  if (report && !loaded.isPlaceholderData && wanted > last) goTo(last);
  const problem = loaded.error?.message ?? report?.error;
  const sample = report?.passes[wanted - firstLine]?.sample ?? NO_SAMPLE;

  return {
    file,
    name: file ? nameOf(file, sample.file) : "",
    serial,
    choose: (next) => {
      setChoice((now) => ({ file: next, serial: now.serial + 1 }));
      goTo(1);
      setChoosing(false);
    },
    choosing,
    setChoosing,
    line: wanted,
    goTo,
    report,
    problem: problem ? inFormWords(problem) : undefined,
    loading: loaded.isFetching,
    sample,
  };
}
