import { ChevronLeft, ChevronRight, ScrollText, SearchX } from "lucide-react";
import { useState, type ReactElement } from "react";
import { useLive } from "../../api/hooks";
import { Button } from "../../components/Button";
import { SearchField } from "../../components/Fields";
import { Screen } from "../../components/Screen";
import { Notice, Pending } from "../../components/States";
import { Table } from "../../components/Table";
import { AuditRow, COLUMNS } from "./AuditRow";
import styles from "./AuditScreen.module.css";

const PAGE_SIZE = 100;

export function AuditScreen(): ReactElement {
  const [search, setSearch] = useState("");
  /** The last id of each newer page. */
  const [passed, setPassed] = useState<number[]>([]);
  const before = passed.at(-1) ?? null;
  // One more than a page tells whether there is another.
  const page = useLive("list_audit", { search, before, limit: PAGE_SIZE + 1 }, { keepLast: true });
  const entries = page.data?.slice(0, PAGE_SIZE) ?? [];
  const last = page.data?.[PAGE_SIZE] ? entries.at(-1) : undefined;

  function find(text: string): void {
    setSearch(text);
    setPassed([]);
  }

  function body(): ReactElement {
    if (!page.isSuccess) return <Pending query={page} what="the audit log" />;
    if (entries.length > 0) {
      return (
        <div key={before} className={styles.page} role="group" aria-label="Entries" tabIndex={0}>
          <Table dense label="Audit" columns={COLUMNS}>
            {entries.map((entry) => (
              <AuditRow key={entry.id} entry={entry} />
            ))}
          </Table>
        </div>
      );
    }
    if (search.trim() === "") {
      return (
        <Notice icon={ScrollText} title="Nothing recorded yet">
          Every edit, every run started by hand and every step taken is recorded here.
        </Notice>
      );
    }
    const clear = <Button onClick={() => find("")}>Clear search</Button>;
    return (
      <Notice icon={SearchX} title="No entry matches" action={clear}>
        Try one word, a name or a part of a path.
      </Notice>
    );
  }

  const tools = (
    <>
      {(last !== undefined || before !== null) && (
        <>
          <span className="caption" aria-live="polite">{`Page ${passed.length + 1}`}</span>
          <Button
            icon={ChevronLeft}
            aria-label="Newer"
            title="Newer"
            disabled={before === null}
            onClick={() => setPassed(passed.slice(0, -1))}
          />
          <Button
            icon={ChevronRight}
            aria-label="Older"
            title="Older"
            disabled={!last}
            onClick={() => {
              if (last && !page.isPlaceholderData) setPassed([...passed, last.id]);
            }}
          />
        </>
      )}
      <SearchField label="Search the audit log" value={search} onChange={find} />
    </>
  );
  return (
    <Screen title="Audit" tools={tools}>
      {body()}
    </Screen>
  );
}
