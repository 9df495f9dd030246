import { BookOpen, Plus, SearchX } from "lucide-react";
import { useState, type ReactElement } from "react";
import { useLive } from "../../api/hooks";
import { RECIPES, useNavigate } from "../../app/route";
import { Button } from "../../components/Button";
import { SearchField } from "../../components/Fields";
import { Screen } from "../../components/Screen";
import { Notice, Pending } from "../../components/States";
import { arrange, matches, tagsOf } from "./arrange";
import { AutomationRow } from "./AutomationRow";
import styles from "./AutomationsScreen.module.css";
import { DraftRow } from "./DraftRow";
import { sortDrafts } from "./drafts";
import { Importing, type ImportKind } from "./Importing";
import { ScreenMenu } from "./ScreenMenu";
import { TagFilter } from "./TagFilter";
import { Welcome } from "./Welcome";

const TITLE = "Automations";

export function AutomationsScreen(): ReactElement {
  const [importing, setImporting] = useState<ImportKind>();
  return (
    <>
      <Automations onImport={setImporting} />
      {importing && <Importing kind={importing} onClose={() => setImporting(undefined)} />}
    </>
  );
}

function Automations({ onImport }: { onImport: (kind: ImportKind) => void }): ReactElement {
  const navigate = useNavigate();
  const automations = useLive("list_automations", {});
  const kept = useLive("list_drafts", {});
  const [search, setSearch] = useState("");
  const [picked, setPicked] = useState<string[]>([]);
  const create = (): void => navigate({ screen: "builder", automation: null });

  // Drafts that cannot be read must not hide the automations.
  if (!automations.isSuccess || kept.isPending) {
    return (
      <Screen title={TITLE}>
        <Pending query={automations} what="your automations" />
      </Screen>
    );
  }
  const { drafts, edited } = sortDrafts(kept.data ?? [], automations.data);
  if (automations.data.length + drafts.length === 0) {
    return (
      <Screen title={TITLE}>
        <Welcome onCreate={create} onImport={onImport} />
      </Screen>
    );
  }

  const tags = tagsOf(automations.data);
  // A tag can go away while it is picked.
  const chosen = picked.filter((tag) => tags.includes(tag));
  const shown = arrange(automations.data, search, chosen);
  const shownDrafts = drafts.filter(({ name }) => chosen.length === 0 && matches([name], search));

  function showAll(): void {
    setSearch("");
    setPicked([]);
  }

  const tools = (
    <>
      <SearchField label="Search automations" value={search} onChange={setSearch} />
      <ScreenMenu onImport={onImport} />
      <Button icon={BookOpen} onClick={() => navigate(RECIPES)}>
        Recipes
      </Button>
      <Button variant="primary" icon={Plus} onClick={create}>
        New automation
      </Button>
    </>
  );
  return (
    <Screen title={TITLE} tools={tools}>
      <div className={styles.column}>
        {tags.length > 0 && <TagFilter tags={tags} chosen={chosen} onChange={setPicked} />}
        {shown.length + shownDrafts.length > 0 ? (
          <ul className={styles.list} aria-label={TITLE}>
            {shown.map((automation) => (
              <AutomationRow
                key={automation.id}
                automation={automation}
                isEdited={edited.has(automation.name)}
              />
            ))}
            {shownDrafts.map((draft) => (
              <DraftRow key={draft.key} draft={draft} />
            ))}
          </ul>
        ) : (
          <Notice
            icon={SearchX}
            title="No automation matches"
            action={<Button onClick={showAll}>Show all</Button>}
          >
            The search looks at names, descriptions, triggers and tags. Try fewer words or tags.
          </Notice>
        )}
      </div>
    </Screen>
  );
}
