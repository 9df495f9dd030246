import { CalendarClock, Download, Ellipsis, FlaskConical, Upload } from "lucide-react";
import type { ReactElement } from "react";
import { call } from "../../api/call";
import { Button } from "../../components/Button";
import { ActionMenu } from "../../components/Menu";
import { useTryExample } from "./actions";
import type { ImportKind } from "./Importing";
import { useExport } from "./useExport";

export function ScreenMenu({ onImport }: { onImport: (kind: ImportKind) => void }): ReactElement {
  const example = useTryExample();
  const save = useExport("Filewright workspace.yaml", () => call("export", { name: null }));
  const busy = example.isPending || save.isPending;
  return (
    <ActionMenu
      trigger={<Button icon={Ellipsis} busy={busy} aria-label="Import, export and more" />}
      actions={[
        { label: "Import…", icon: Upload, run: () => onImport("workspace") },
        { label: "Import a crontab…", icon: CalendarClock, run: () => onImport("crontab") },
        { label: "Export all", icon: Download, run: () => save.mutate() },
        { label: "Run the example", icon: FlaskConical, run: () => example.mutate({}) },
      ]}
    />
  );
}
