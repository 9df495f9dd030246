import {
  Ellipsis,
  FlaskConical,
  Keyboard,
  Play,
  Redo2,
  RotateCcw,
  Settings2,
  Undo2,
} from "lucide-react";
import { useState, type ReactElement } from "react";
import type { AutomationSummary } from "../../api/generated";
import { Badge } from "../../components/Badge";
import { Button } from "../../components/Button";
import { ActionMenu } from "../../components/Menu";
import { TabList } from "../../components/TabList";
import { RunNowButton } from "../automations/RunNowButton";
import styles from "./Builder.module.css";
import { textOf } from "./draft/adopt";
import type { History } from "./draft/history";
import type { Edits } from "./draft/useEditor";
import type { Saving } from "./saving/useSaving";
import { ShortcutsDialog } from "./ShortcutsDialog";
import { TABS, type Tab } from "./tabs/tabs";

type Props = {
  history: History;
  edits: Edits;
  saving: Saving;
  /** The saved automation. */
  summary?: AutomationSummary;
  tab: Tab;
  trying: boolean;
  onTab: (tab: Tab) => void;
  onSettings: () => void;
  onDryRun: () => void;
  onSave: () => void;
};

function State({ saving, summary }: Pick<Props, "saving" | "summary">): ReactElement | undefined {
  if (saving.name === null) return <Badge>Draft</Badge>;
  if (saving.unsaved) return <Badge tone="warning">Unsaved</Badge>;
  if (summary?.state === "active") return <Badge tone="success">On</Badge>;
  return summary && <Badge>{summary.state === "finished" ? "Finished" : "Paused"}</Badge>;
}

export function Header(props: Props): ReactElement {
  const { history, edits, saving, summary, tab, trying, onTab, onSettings, onDryRun, onSave } =
    props;
  const [helping, setHelping] = useState(false);
  const actions = [
    { label: "Name and settings", icon: Settings2, run: onSettings },
    { label: "Keyboard shortcuts", icon: Keyboard, run: () => setHelping(true) },
    ...(saving.unsaved ? [{ label: "Discard changes", icon: RotateCcw, run: saving.discard }] : []),
  ];
  return (
    <header className={styles.header}>
      <div className={styles.title}>
        <h1>
          <button type="button" title="Name and settings" onClick={onSettings}>
            <span className="truncate">{textOf(history.draft.name) || "Untitled automation"}</span>
            <Settings2 />
          </button>
        </h1>
        <State saving={saving} summary={summary} />
      </div>
      <TabList label="Views" tabs={TABS} tab={tab} onChange={onTab} />
      <div className={styles.actions}>
        <div>
          <Button
            variant="ghost"
            icon={Undo2}
            aria-label="Undo"
            title="Undo (Ctrl+Z)"
            disabled={history.past.length === 0}
            onClick={() => edits.travel("past")}
          />
          <Button
            variant="ghost"
            icon={Redo2}
            aria-label="Redo"
            title="Redo (Ctrl+Shift+Z)"
            disabled={history.future.length === 0}
            onClick={() => edits.travel("future")}
          />
          <ActionMenu
            trigger={<Button variant="ghost" icon={Ellipsis} aria-label="More" />}
            actions={actions}
          />
        </div>
        <Button
          icon={FlaskConical}
          busy={trying}
          title="Sends and changes nothing (Ctrl+Enter)"
          onClick={onDryRun}
        >
          Dry run
        </Button>
        {/* Just after a save, the summary may still be that of the trigger before. */}
        {summary && summary.trigger_type === history.draft.trigger.type && !saving.unsaved ? (
          <RunNowButton automation={summary} onSendFiles={() => onTab("files")} />
        ) : (
          <Button icon={Play} disabled title="Save it first">
            Run now
          </Button>
        )}
        <Button variant="primary" busy={saving.busy} title="Save (Ctrl+S)" onClick={onSave}>
          Save
        </Button>
      </div>
      {helping && <ShortcutsDialog onClose={() => setHelping(false)} />}
    </header>
  );
}
