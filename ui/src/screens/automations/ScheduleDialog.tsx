import { useState, type ReactElement } from "react";
import { faultsBelow, messageAt, messageOutside, type Fault } from "../../api/faults";
import type { Automation } from "../../api/generated";
import { useAction, useSnapshot } from "../../api/hooks";
import { Button } from "../../components/Button";
import { Callout } from "../../components/Callout";
import { Dialog } from "../../components/Dialog";
import { PollField } from "../../components/schedule/PollField";
import { ScheduleForm } from "../../components/schedule/ScheduleForm";
import { ZonePicker } from "../../components/schedule/ZonePicker";
import { Pending } from "../../components/States";
import { toastSuccess, toastWarning } from "../../components/toasts";

type Props = { name: string; onClose: () => void };

export function ScheduleDialog({ name, onClose }: Props): ReactElement | null {
  const saved = useSnapshot("get_automation", { name });
  const [edited, setEdited] = useState<Automation>();
  const automation = edited ?? saved.data;
  const save = useAction("save_automation", {
    onSuccess: ({ errors, warnings }) => {
      if (errors.length > 0) return;
      toastSuccess(`Saved the schedule of “${name}”.`);
      warnings.forEach(toastWarning);
      onClose();
    },
  });
  const faults = save.data?.errors ?? [];
  const shownAt = automation?.trigger.type === "schedule" ? "trigger" : "trigger.poll";
  const elsewhere = messageOutside(faults, [shownAt, "zone"]);

  function edit(next: Automation): void {
    save.reset();
    setEdited(next);
  }

  // The answer takes an instant. Opening with it puts the focus on the first field.
  if (saved.isPending) return null;
  return (
    <Dialog
      wide={automation?.trigger.type !== "manual"}
      title={`Schedule of “${name}”`}
      description={
        automation?.trigger.type === "file"
          ? `Choose when to look for new files in ${automation.trigger.folder}.`
          : "Choose when it runs."
      }
      error={save.error ?? (elsewhere === undefined ? null : new Error(elsewhere))}
      onSubmit={() => save.mutate({ automation, replaces: name })}
      onClose={onClose}
      buttons={
        <>
          <Button onClick={onClose}>Cancel</Button>
          <Button type="submit" variant="primary" busy={save.isPending} disabled={!automation}>
            Save
          </Button>
        </>
      }
    >
      {automation ? (
        <Fields automation={automation} faults={faults} onChange={edit} />
      ) : (
        <Pending query={saved} what="this automation" />
      )}
    </Dialog>
  );
}

type FieldsProps = {
  automation: Automation;
  faults: Fault[];
  onChange: (next: Automation) => void;
};

function Fields({ automation, faults, onChange }: FieldsProps): ReactElement {
  const { trigger, zone = null } = automation;
  const setZone = (next: string): void => onChange({ ...automation, zone: next });
  switch (trigger.type) {
    case "schedule":
      return (
        <ScheduleForm
          label="Repeats"
          value={trigger}
          onChange={(next) => onChange({ ...automation, trigger: next })}
          zone={zone}
          onZoneChange={setZone}
          faults={[...faultsBelow(faults, "trigger"), ...faults.filter((f) => f.field === "zone")]}
        />
      );
    case "file":
      return (
        <PollField
          label="Check the folder"
          value={trigger.poll}
          onChange={(poll) => onChange({ ...automation, trigger: { ...trigger, poll } })}
          zone={zone}
          error={messageAt(faults, "trigger.poll")}
        >
          <ZonePicker
            label="Time zone"
            value={zone}
            onChange={setZone}
            error={messageAt(faults, "zone")}
          />
        </PollField>
      );
    default:
      return <Callout tone="neutral">This automation does not run on a schedule.</Callout>;
  }
}
