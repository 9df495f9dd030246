import type { ReactElement } from "react";
import { Row } from "../../../components/Form";
import { MailboxPicker } from "../../locations/mailPickers";
import type { Draft } from "../draft/tree";
import { TriggerReading } from "../reading/TriggerReading";
import { Count, Hint, More, Picked, Rare, Text, Toggle, Words } from "./fields";
import { FileTypes, Poll, VirusScan } from "./triggerFields";

export function EmailTriggerForm({ draft }: { draft: Draft }): ReactElement {
  return (
    <>
      <Hint>It runs for each attachment of each new mail. Mail is never marked or moved.</Hint>
      <Picked name="mailbox" label="Mailbox" Picker={MailboxPicker} required />
      <Words name="senders" label="Senders" placeholder="Anyone, or ann@example.com, @example.org" />
      <FileTypes />
      <TriggerReading />
      <Rare title="Which mail" names={["folder", "allow_no_files", "max_files", "max_size"]}>
        <Text name="folder" label="Mail folder" placeholder="INBOX" />
        <Toggle name="allow_no_files" label="Run for mail with no attachment too" />
        <Row>
          <Count name="max_files" label="Most attachments" placeholder="5" />
          <Text name="max_size" label="Largest attachment" placeholder="10 MB" />
        </Row>
        <Hint>A mail past a limit is refused whole, and History says why.</Hint>
      </Rare>
      <More title="Timing" names={["poll"]}>
        <Hint>Most servers also tell of new mail at once.</Hint>
        <Poll label="Check the mailbox" draft={draft} />
      </More>
      <VirusScan />
    </>
  );
}
