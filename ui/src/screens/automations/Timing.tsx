import type { ReactElement, ReactNode } from "react";
import type { AutomationState, AutomationSummary } from "../../api/generated";
import { Time } from "../../components/Time";

const STOPPED: Record<Exclude<AutomationState, "active">, string> = {
  paused: "Paused",
  auto_paused: "Paused after failures",
  finished: "Finished",
};

/** By the type of trigger. */
const AWAITED: Partial<Record<string, string>> = {
  upload: "Waiting for files",
  api: "Waiting for a call",
  email: "Waiting for mail",
};

type Props = { automation: AutomationSummary; checking: boolean };

/** The last look for a watched folder, else the next run, or why there is neither. */
export function Timing(props: Props): ReactElement {
  return <p className="caption">{describe(props)}</p>;
}

function describe({ automation, checking }: Props): ReactNode {
  const { state, trigger_type, folder, last_checked, next_run } = automation;
  if (checking) return "Checking…";
  if (state !== "active") return STOPPED[state];
  if (last_checked !== null) {
    return (
      <>
        Checked <Time at={last_checked} format="relative" />
      </>
    );
  }
  if (folder !== null) return "Not checked yet";
  if (next_run === null) return AWAITED[trigger_type] ?? "No run planned";
  return (
    <>
      Next run <Time at={next_run} format="relative" />
    </>
  );
}
