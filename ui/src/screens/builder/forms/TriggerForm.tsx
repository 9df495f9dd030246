import {
  CalendarClock,
  FolderSearch,
  Mail,
  MousePointerClick,
  Upload,
  Webhook,
  type LucideIcon,
} from "lucide-react";
import type { ReactElement } from "react";
import type { Trigger } from "../../../api/generated";
import type { Schedule } from "../../../components/schedule/cadence";
import { ScheduleForm } from "../../../components/schedule/ScheduleForm";
import { textOf } from "../draft/adopt";
import type { Draft, Fields } from "../draft/tree";
import type { Edits } from "../draft/useEditor";
import { TriggerReading } from "../reading/TriggerReading";
import { EmailTriggerForm } from "./EmailTriggerForm";
import { Hint } from "./fields";
import { FileTriggerForm } from "./FileTriggerForm";
import styles from "./Forms.module.css";
import { ApiTriggerForm, UploadTriggerForm } from "./httpTriggers";
import { useScope } from "./scope";

type Props = { draft: Draft; edits: Edits };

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
    Form: FileTriggerForm,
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
  upload: {
    label: "A file is sent",
    icon: Upload,
    blank: { type: "upload" },
    Form: UploadTriggerForm,
  },
  email: {
    label: "A mail arrives",
    icon: Mail,
    blank: { type: "email", mailbox: "" },
    Form: EmailTriggerForm,
  },
  api: {
    label: "A program calls",
    icon: Webhook,
    blank: { type: "api", folder: "" },
    Form: ApiTriggerForm,
  },
};

/** What means the same in each type that lists it, and so outlasts a change of type. */
const SHARED: Record<Trigger["type"], string[]> = {
  file: ["read", "scan", "folder", "filter", "queue", "extensions"],
  api: ["read", "scan", "folder", "filter", "queue"],
  upload: ["read", "scan", "extensions"],
  email: ["read", "scan", "extensions"],
  manual: ["read"],
  schedule: [],
};

export function triggerEntry({ type }: Fields): Entry | undefined {
  return Object.values(TRIGGERS).find(({ blank }) => blank.type === type);
}

export function TriggerForm(props: Props): ReactElement {
  const { draft, edits } = props;
  const current = triggerEntry(draft.trigger);

  function become({ blank }: Entry): void {
    const offered = current ? SHARED[current.blank.type] : [];
    const shared = SHARED[blank.type].filter(
      (name) => offered.includes(name) && name in draft.trigger,
    );
    const kept = Object.fromEntries(shared.map((name) => [name, draft.trigger[name]]));
    edits.change((now) => ({ ...now, trigger: { ...blank, ...kept } }));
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

function ManualForm(): ReactElement {
  return (
    <>
      <Hint>It runs only when you press Run now, or choose “Run with a file” in the list.</Hint>
      <TriggerReading />
    </>
  );
}
