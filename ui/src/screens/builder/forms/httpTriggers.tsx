/** The forms of the triggers that programs call. */

import type { ReactElement } from "react";
import { Section } from "../../../components/Section";
import type { Draft } from "../draft/tree";
import { TriggerReading } from "../reading/TriggerReading";
import { Hint, Rare, Text } from "./fields";
import { Path } from "./Path";
import { FileTypes, Filter, Queue, VirusScan } from "./triggerFields";

export function UploadTriggerForm(): ReactElement {
  return (
    <>
      <Hint>It runs for each file that you drop on the Files tab, or that a program sends.</Hint>
      <FileTypes />
      <Text name="max_size" label="Largest file" placeholder="10 GB" />
      <TriggerReading />
      <Calling />
      <VirusScan />
    </>
  );
}

export function ApiTriggerForm({ draft }: { draft: Draft }): ReactElement {
  return (
    <>
      <Hint>It runs when a program announces a file that is in this folder, at any depth.</Hint>
      <Path name="folder" label="Folder" placeholder="location:/folder" watched required />
      <TriggerReading />
      <Calling />
      <Rare title="Which files" names={["filter", "queue"]}>
        <Filter draft={draft} />
        <Queue />
      </Rare>
      <VirusScan />
    </>
  );
}

function Calling(): ReactElement {
  return (
    <Section title="Over HTTP">
      <Text name="slug" label="Name in the URL" placeholder="Made from its name" code />
      <Hint>Once it is saved, the Files tab has its token and a command to copy.</Hint>
    </Section>
  );
}
