import { Ellipsis, FolderSearch, History, KeyRound, Trash2 } from "lucide-react";
import { useState, type ReactElement } from "react";
import type { AutomationSummary } from "../../api/generated";
import { historyOf, useNavigate } from "../../app/route";
import { Button } from "../../components/Button";
import { ActionMenu, type MenuAction } from "../../components/Menu";
import { RemoveDialog } from "./RemoveDialog";
import { RotateDialog } from "./RotateDialog";

type Props = { automation: AutomationSummary; onCheck: () => void };

export function RowMenu({ automation: { name, folder }, onCheck }: Props): ReactElement {
  const navigate = useNavigate();
  const [dialog, setDialog] = useState<"rotate" | "remove" | null>(null);
  const close = (): void => setDialog(null);

  const actions: MenuAction[] = [
    { label: "View history", icon: History, run: () => navigate(historyOf(name)) },
    ...(folder === null ? [] : [{ label: "Check folder now", icon: FolderSearch, run: onCheck }]),
    { label: "Rotate signing secret…", icon: KeyRound, run: () => setDialog("rotate") },
    { label: "Remove…", icon: Trash2, danger: true, run: () => setDialog("remove") },
  ];

  return (
    <>
      <ActionMenu
        trigger={<Button variant="ghost" icon={Ellipsis} aria-label={`More for ${name}`} />}
        actions={actions}
      />
      {dialog === "rotate" && <RotateDialog name={name} onClose={close} />}
      {dialog === "remove" && <RemoveDialog name={name} onClose={close} />}
    </>
  );
}
