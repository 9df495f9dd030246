import { FlaskConical, SearchX } from "lucide-react";
import { useState, type ReactElement } from "react";
import { useLive } from "../../api/hooks";
import { Button } from "../../components/Button";
import { SearchField } from "../../components/Fields";
import { Screen } from "../../components/Screen";
import { Notice, Pending } from "../../components/States";
import { useTryExample } from "./actions";
import { arrange } from "./arrange";
import { AutomationRow } from "./AutomationRow";
import styles from "./AutomationsScreen.module.css";
import { Welcome } from "./Welcome";

const TITLE = "Automations";

export function AutomationsScreen(): ReactElement {
  const automations = useLive("list_automations", {});
  const example = useTryExample();
  const [search, setSearch] = useState("");
  const tryIt = { busy: example.isPending, onClick: () => example.mutate({}) };

  if (!automations.isSuccess) {
    return (
      <Screen title={TITLE}>
        <Pending query={automations} what="your automations" />
      </Screen>
    );
  }
  if (automations.data.length === 0) {
    return (
      <Screen title={TITLE}>
        <Welcome {...tryIt} />
      </Screen>
    );
  }

  const shown = arrange(automations.data, search);
  const tools = (
    <>
      <SearchField label="Search automations" value={search} onChange={setSearch} />
      <Button icon={FlaskConical} title="Run a small example on this computer" {...tryIt}>
        Try it
      </Button>
    </>
  );
  return (
    <Screen title={TITLE} tools={tools}>
      {shown.length > 0 ? (
        <ul className={styles.list} aria-label={TITLE}>
          {shown.map((automation) => (
            <AutomationRow key={automation.id} automation={automation} />
          ))}
        </ul>
      ) : (
        <Notice
          icon={SearchX}
          title="No automation matches"
          action={<Button onClick={() => setSearch("")}>Clear search</Button>}
        >
          Nothing has “{search.trim()}” in its name, description, trigger or tags.
        </Notice>
      )}
    </Screen>
  );
}
