import type { ReactElement } from "react";
import type { FileEvent } from "../../../api/generated";
import { Checkbox, FieldError } from "../../../components/Form";
import { CronField } from "../../../components/schedule/CronField";
import { Section } from "../../../components/Section";
import { textOf } from "../draft/adopt";
import { eventsOf, withEvent } from "../draft/events";
import type { Draft } from "../draft/tree";
import { TriggerReading } from "../reading/TriggerReading";
import { Count, Duration, Hint, More, Optional, Template, Toggle } from "./fields";
import styles from "./Forms.module.css";
import { Path } from "./Path";
import { useField, useScope, Within } from "./scope";
import { FileTypes, Filter, Poll, Queue, VirusScan } from "./triggerFields";

const EVENTS: [FileEvent, string][] = [
  ["created", "Arrives"],
  ["deleted", "Is deleted"],
  ["downloaded", "Is downloaded from an inbox"],
  ["infected", "Is found infected"],
];

type Zoned = { zone: string | null };

export function FileTriggerForm({ draft }: { draft: Draft }): ReactElement {
  const { archive, filter, events, recursive, expect } = draft.trigger;
  const zone = textOf(draft.zone) || null;
  return (
    <>
      <Path name="folder" label="Folder" placeholder="location:/folder" watched required />
      <FileTypes />
      <TriggerReading />
      <More
        title="Which files"
        names={["recursive", "events", "filter"]}
        startsOpen={Boolean(filter ?? events ?? recursive)}
      >
        <EventsField />
        <Toggle name="recursive" label="Watch subfolders too" />
        <Filter draft={draft} />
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
      <Timing draft={draft} />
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
      <VirusScan />
    </>
  );
}

function EventsField(): ReactElement {
  const { set, error } = useField("events");
  const { values } = useScope();
  return (
    <fieldset className={styles.list}>
      <legend>Run when a file</legend>
      {EVENTS.map(([event, label]) => (
        <Checkbox
          key={event}
          label={label}
          checked={eventsOf(values).includes(event)}
          onChange={(on) => set(withEvent(values, event, on))}
        />
      ))}
      <FieldError error={error} />
    </fieldset>
  );
}

function Timing({ draft }: { draft: Draft }): ReactElement {
  return (
    <More title="Timing" names={["poll", "settle", "done_file", "concurrency", "queue"]}>
      <Poll label="Check the folder" draft={draft} />
      <Duration name="settle" label="Wait until a file holds still for" unset="10s" />
      <Template
        name="done_file"
        label="Wait for a marker file"
        placeholder="None, or such as {{file.name}}.done"
      />
      <Count name="concurrency" label="Files at once" placeholder="1, oldest first" />
      <Queue />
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
