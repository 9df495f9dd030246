import { CalendarClock, FolderSearch, MousePointerClick, type LucideIcon } from "lucide-react";
import type { ReactElement, ReactNode } from "react";
import type { Trigger } from "../../../api/generated";
import type { Schedule } from "../../../components/schedule/cadence";
import { PollField } from "../../../components/schedule/PollField";
import { ScheduleForm } from "../../../components/schedule/ScheduleForm";
import { textOf } from "../draft/adopt";
import { withField, type Draft, type Fields } from "../draft/tree";
import type { Edits } from "../draft/useEditor";
import { Count, Duration, Hint, More, Section, Toggle, Words } from "./fields";
import styles from "./Forms.module.css";
import { Path } from "./Path";
import { ReadFields } from "./ReadFields";
import { useField, useScope, Within } from "./scope";

type Props = { draft: Draft; edits: Edits; preview: ReactNode };

type Entry = {
  label: string;
  icon: LucideIcon;
  blank: Trigger;
  Form: (props: Props) => ReactElement;
};

/** Every type of trigger. A new type needs only an entry here. */
const TRIGGERS: Record<Trigger["type"], Entry> = {
  file: {
    label: "A file arrives",
    icon: FolderSearch,
    blank: { type: "file", folder: "" },
    Form: FileForm,
  },
  schedule: {
    label: "On a schedule",
    icon: CalendarClock,
    blank: { type: "schedule", cron: "0 9 * * 1-5" },
    Form: TimesForm,
  },
  manual: {
    label: "By hand",
    icon: MousePointerClick,
    blank: { type: "manual" },
    Form: ManualForm,
  },
};

export function triggerEntry({ type }: Fields): Entry | undefined {
  return Object.values(TRIGGERS).find(({ blank }) => blank.type === type);
}

export function TriggerForm(props: Props): ReactElement {
  const { draft, edits } = props;
  const current = triggerEntry(draft.trigger);

  function become({ blank }: Entry): void {
    const read = blank.type === "schedule" ? undefined : draft.trigger.read;
    edits.change((now) => ({ ...now, trigger: withField(blank, "read", read) }));
  }

  return (
    <>
      <div className={styles.kinds} role="group" aria-label="What starts it">
        {Object.values(TRIGGERS).map((entry) => (
          <button
            key={entry.label}
            type="button"
            aria-pressed={entry === current}
            onClick={() => entry !== current && become(entry)}
          >
            <entry.icon />
            {entry.label}
          </button>
        ))}
      </div>
      {current && <current.Form {...props} />}
    </>
  );
}

function FileForm({ draft, preview }: Props): ReactElement {
  const [poll, archive] = [useField("poll"), useField("archive")];
  return (
    <>
      <Path name="folder" label="Folder" placeholder="location:/folder" watched required />
      <Words name="extensions" label="File types" placeholder="All, or such as csv, txt" />
      <ReadFields preview={preview} />
      <Section title="Afterwards">
        <Within name="archive" needs="to">
          <Path name="to" label="On success, move it to" placeholder="Leave it where it is" />
          {archive.value !== undefined && (
            <>
              <Toggle name="timestamp" label="Add the time to its name" />
              <Toggle name="overwrite" label="Replace a file of the same name" />
            </>
          )}
        </Within>
        <Path name="failed_to" label="On failure, move it to" placeholder="Leave it where it is" />
      </Section>
      <More title="Timing" names={["poll", "settle", "concurrency"]}>
        <PollField
          label="Check the folder"
          value={poll.value === undefined ? undefined : textOf(poll.value)}
          onChange={poll.set}
          zone={textOf(draft.zone) || null}
          error={poll.error}
        />
        <Duration name="settle" label="Wait until a file holds still for" unset="10s" />
        <Count name="concurrency" label="Files at once" placeholder="1, oldest first" />
      </More>
    </>
  );
}

function TimesForm({ draft, edits }: Props): ReactElement {
  return (
    <ScheduleForm
      label="Repeat"
      value={draft.trigger as Schedule}
      onChange={(trigger) => edits.change((now) => ({ ...now, trigger }), "schedule")}
      zone={textOf(draft.zone) || null}
      onZoneChange={(zone) => edits.change((now) => ({ ...now, zone }))}
      faults={useScope().faults}
    />
  );
}

function ManualForm({ preview }: Props): ReactElement {
  return (
    <>
      <Hint>It runs only when you press Run now, or choose “Run with a file” in the list.</Hint>
      <ReadFields preview={preview} />
    </>
  );
}
