import {
  Braces,
  CalendarClock,
  CopyPlus,
  Download,
  Ellipsis,
  FolderSearch,
  History,
  KeyRound,
  MailSearch,
  Play,
  Trash2,
} from "lucide-react";
import { useState, type ReactElement } from "react";
import { call } from "../../api/call";
import type { AutomationSummary } from "../../api/generated";
import { useAction } from "../../api/hooks";
import { builderOf, historyOf, useNavigate } from "../../app/route";
import { Button } from "../../components/Button";
import { ActionMenu, type MenuAction } from "../../components/Menu";
import { RemoveDialog } from "../../components/RemoveDialog";
import { toastFailure, toastSuccess } from "../../components/toasts";
import { RotateDialog } from "./RotateDialog";
import { RunNowDialog } from "./RunNowDialog";
import { ScheduleDialog } from "./ScheduleDialog";
import { TemplateDialog } from "./TemplateDialog";
import { useExport } from "./useExport";

type Opened = "run" | "schedule" | "template" | "rotate" | "remove";
type Props = { automation: AutomationSummary; isEdited: boolean; onCheck: () => void };

export function RowMenu({ automation, isEdited, onCheck }: Props): ReactElement {
  const { name, folder, trigger_type } = automation;
  const navigate = useNavigate();
  const [dialog, setDialog] = useState<Opened | null>(null);
  const close = (): void => setDialog(null);
  const save = useExport(`${name}.yaml`, () => call("export", { name }));
  const duplicate = useAction("duplicate", {
    onSuccess: (copy) => toastSuccess(`Made “${copy}”. It is off until you switch it on.`),
    onError: toastFailure,
  });
  const timed = trigger_type === "schedule" || trigger_type === "file";
  // Saving a kept draft would undo a schedule that was set beside it, so it is set in the draft.
  const reschedule = (): void => (isEdited ? navigate(builderOf(name)) : setDialog("schedule"));
  const edit = { label: "Edit schedule…", icon: CalendarClock, run: reschedule };
  const checkMail = { label: "Check mail now", icon: MailSearch, run: onCheck };

  const actions: MenuAction[] = [
    { label: "View history", icon: History, run: () => navigate(historyOf(name)) },
    folder === null
      ? { label: "Run with a file…", icon: Play, run: () => setDialog("run") }
      : { label: "Check folder now", icon: FolderSearch, run: onCheck },
    ...(trigger_type === "email" ? [checkMail] : []),
    ...(timed ? [edit] : []),
    { label: "Try a template…", icon: Braces, run: () => setDialog("template") },
    { label: "Duplicate", icon: CopyPlus, run: () => duplicate.mutate({ name }) },
    { label: "Export", icon: Download, run: () => save.mutate() },
    { label: "Rotate signing secret…", icon: KeyRound, run: () => setDialog("rotate") },
    { label: "Remove…", icon: Trash2, danger: true, run: () => setDialog("remove") },
  ];

  return (
    <>
      <ActionMenu
        trigger={<Button variant="ghost" icon={Ellipsis} aria-label={`More for ${name}`} />}
        actions={actions}
      />
      {dialog === "run" && <RunNowDialog automation={automation} onClose={close} />}
      {dialog === "schedule" && <ScheduleDialog name={name} onClose={close} />}
      {dialog === "template" && <TemplateDialog name={name} folder={folder} onClose={close} />}
      {dialog === "rotate" && <RotateDialog name={name} onClose={close} />}
      {dialog === "remove" && (
        <RemoveDialog method="remove" name={name} onClose={close}>
          This cannot be undone. Your files stay where they are. To stop it only for a while, switch
          it off instead.
        </RemoveDialog>
      )}
    </>
  );
}
