/** The fields that several types of trigger share. */

import type { ReactElement } from "react";
import { PollField } from "../../../components/schedule/PollField";
import { textOf } from "../draft/adopt";
import type { Draft } from "../draft/tree";
import { Hint, Rare, Text, Toggle, Words } from "./fields";
import { FilterPreview } from "./FilterPreview";
import { FilterRules } from "./FilterRules";
import { useField, Within } from "./scope";

export function FileTypes(): ReactElement {
  return <Words name="extensions" label="File types" placeholder="All, or such as csv, txt" />;
}

export function Filter({ draft }: { draft: Draft }): ReactElement {
  return (
    <>
      <FilterRules />
      {textOf(draft.trigger.folder) !== "" && <FilterPreview draft={draft} />}
    </>
  );
}

export function Poll({ label, draft }: { label: string; draft: Draft }): ReactElement {
  const { value, set, error } = useField("poll");
  return (
    <PollField
      {...{ label, error }}
      value={value === undefined ? undefined : textOf(value)}
      onChange={set}
      zone={textOf(draft.zone) || null}
    />
  );
}

export function Queue(): ReactElement {
  const { value } = useField("queue");
  return (
    <>
      <Toggle name="queue" label="Queue files that arrive during a run" unset />
      {value === false && <Hint>They are skipped, and listed in History.</Hint>}
    </>
  );
}

export function VirusScan(): ReactElement {
  return (
    <Rare title="Virus scan" names={["scan"]}>
      <Within name="scan" needs="clamd">
        <Text name="clamd" label="Address of clamd" placeholder="No scan" code />
      </Within>
      <Hint>
        Where ClamAV’s daemon listens: host:port, or the full path of its socket. Each file is
        scanned before any step sees it.
      </Hint>
    </Rare>
  );
}
