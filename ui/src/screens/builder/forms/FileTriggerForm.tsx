import type { ReactElement } from "react";
import { Field, Select } from "../../../components/Form";
import { CronField } from "../../../components/schedule/CronField";
import { PollField } from "../../../components/schedule/PollField";
import { Section } from "../../../components/Section";
import { textOf } from "../draft/adopt";
import { EVENT_LISTS, eventsOf, type Events } from "../draft/events";
import type { Draft } from "../draft/tree";
import { TriggerReading } from "../reading/TriggerReading";
import { Count, Duration, Hint, More, Optional, Template, Toggle, Words } from "./fields";
import { FilterPreview } from "./FilterPreview";
import { FilterRules } from "./FilterRules";
import { Path } from "./Path";
import { useField, useScope, Within } from "./scope";

const EVENTS: Record<Events, string> = {
  created: "A file arrives",
  deleted: "A file is deleted",
  both: "A file arrives or is deleted",
};

type Zoned = { zone: string | null };

export function FileTriggerForm({ draft }: { draft: Draft }): ReactElement {
  const { archive, filter, events, recursive, expect } = draft.trigger;
  const zone = textOf(draft.zone) || null;
  return (
    <>
      <Path name="folder" label="Folder" placeholder="location:/folder" watched required />
      <Words name="extensions" label="File types" placeholder="All, or such as csv, txt" />
      <TriggerReading />
      <More
        title="Which files"
        names={["recursive", "events", "filter"]}
        startsOpen={Boolean(filter ?? events ?? recursive)}
      >
        <EventsField />
        <Toggle name="recursive" label="Watch subfolders too" />
        <FilterRules />
        {textOf(draft.trigger.folder) !== "" && <FilterPreview draft={draft} />}
      </More>
      <Section title="Afterwards">
        <Within name="archive" needs="to">
          <Path name="to" label="On success, move it to" placeholder="Leave it where it is" />
          {archive !== undefined && (
            <>
              <Toggle name="timestamp" label="Add the time to its name" />
              <Toggle name="overwrite" label="Replace a file of the same name" />
            </>
          )}
        </Within>
        <Path name="failed_to" label="On failure, move it to" placeholder="Leave it where it is" />
      </Section>
      <Timing zone={zone} />
      <More title="If no file comes" names={["expect"]} startsOpen={Boolean(expect)}>
        <Optional name="expect" label="Expect a file by a deadline" blank={{ by: "0 9 * * 1-5" }}>
          <Within name="expect">
            <Deadline zone={zone} />
          </Within>
        </Optional>
        <Hint>
          When none has come since the last deadline, a run fails and “If anything fails” runs.
        </Hint>
      </More>
    </>
  );
}

function EventsField(): ReactElement {
  const { set, error } = useField("events");
  const value = eventsOf(useScope().values);
  const onChange = (next: Events): void => set(EVENT_LISTS[next]);
  return (
    <Field label="Run when" error={error}>
      {(control) => <Select {...control} options={EVENTS} {...{ value, onChange }} />}
    </Field>
  );
}

function Timing({ zone }: Zoned): ReactElement {
  const [poll, queue] = [useField("poll"), useField("queue")];
  return (
    <More title="Timing" names={["poll", "settle", "done_file", "concurrency", "queue"]}>
      <PollField
        label="Check the folder"
        value={poll.value === undefined ? undefined : textOf(poll.value)}
        onChange={poll.set}
        zone={zone}
        error={poll.error}
      />
      <Duration name="settle" label="Wait until a file holds still for" unset="10s" />
      <Template
        name="done_file"
        label="Wait for a marker file"
        placeholder="None, or such as {{file.name}}.done"
      />
      <Count name="concurrency" label="Files at once" placeholder="1, oldest first" />
      <Toggle name="queue" label="Queue files that arrive during a run" unset />
      {queue.value === false && <Hint>They are skipped, and listed in History.</Hint>}
    </More>
  );
}

function Deadline({ zone }: Zoned): ReactElement {
  const { value, set, error } = useField("by");
  return (
    <CronField
      label="Deadline"
      heading="Next deadlines"
      value={textOf(value)}
      onChange={set}
      {...{ zone, error }}
    />
  );
}
