import type { ReactElement } from "react";
import type { AutomationSummary } from "../../../api/generated";
import { useLive } from "../../../api/hooks";
import { Callout } from "../../../components/Callout";
import { Message } from "../../../components/Message";
import styles from "./Arrivals.module.css";
import { EndpointPanel } from "./EndpointPanel";
import { LatestFiles } from "./LatestFiles";
import { SendFiles } from "./SendFiles";

type Words = { none: string; meanwhile: string };

/** By the type of trigger. */
export const ARRIVALS: Partial<Record<string, Words>> = {
  upload: {
    none: "Each file that is sent is listed here, with its run.",
    meanwhile: "Files that are sent are stored, and wait until it is on again.",
  },
  api: {
    none: "Each file that a program announces is listed here, with its run.",
    meanwhile: "Files that are announced wait until it is on again.",
  },
  email: {
    none: "Each attachment of a new mail is listed here, and so is a mail that is refused. Mail from before it was first switched on is left alone.",
    meanwhile: "New mail waits in the mailbox until it is on again.",
  },
};

type Props = { automation: AutomationSummary; words: Words; unsaved: boolean };

/** The Files tab of an automation whose files are brought to it. */
export function ArrivalsTab({ automation, words, unsaved }: Props): ReactElement {
  const { name, state, problem, trigger_type } = automation;
  const isAllOff = useLive("get_settings", {}).data?.enabled === false;
  const isMail = trigger_type === "email";
  return (
    <div className={styles.tab}>
      <div className={styles.files}>
        {(state !== "active" || isAllOff) && (
          <Callout tone="warning">This automation is paused. {words.meanwhile}</Callout>
        )}
        {unsaved && (
          <Callout tone="neutral">Files run with the saved version, without your changes.</Callout>
        )}
        {isMail && problem !== null && (
          <Callout tone="warning">
            <Message text={problem} />
          </Callout>
        )}
        {trigger_type === "upload" && <SendFiles name={name} />}
        <LatestFiles name={name} none={words.none} />
      </div>
      {!isMail && <EndpointPanel name={name} />}
    </div>
  );
}
