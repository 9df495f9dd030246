import type { UseQueryResult } from "@tanstack/react-query";
import { Plus, SearchX, type LucideIcon } from "lucide-react";
import { useState, type ReactElement, type ReactNode } from "react";
import { Button } from "../../components/Button";
import { SearchField } from "../../components/Fields";
import { Screen } from "../../components/Screen";
import { Notice, Pending } from "../../components/States";
import { Table, type Column } from "../../components/Table";

type Props<Item> = {
  title: string;
  /** The way to the collections beside it. */
  tabs?: ReactNode;
  /** One item, in lower case. */
  noun: string;
  icon: LucideIcon;
  /** What the items are for, said while there is none. */
  purpose: string;
  query: UseQueryResult<Item[]>;
  columns: Column[];
  row: (item: Item) => ReactElement;
  onAdd: () => void;
};

/** A screen of named things that automations use, which can be searched and added to. */
export function Collection<Item extends { name: string; used_by: string[] }>(
  props: Props<Item>,
): ReactElement {
  const { title, tabs, noun, icon, purpose, query, columns, row, onAdd } = props;
  const [search, setSearch] = useState("");
  const add = (
    <Button variant="primary" icon={Plus} onClick={onAdd}>
      {`New ${noun}`}
    </Button>
  );

  if (!query.data?.length) {
    return (
      <Screen title={title} tabs={tabs}>
        {query.isSuccess ? (
          <Notice icon={icon} title={`No ${noun}s yet`} action={add}>
            {purpose}
          </Notice>
        ) : (
          <Pending query={query} what={`your ${noun}s`} />
        )}
      </Screen>
    );
  }

  const wanted = search.trim().toLowerCase();
  const shown = query.data.filter(({ name, used_by }) =>
    [name, ...used_by].some((text) => text.toLowerCase().includes(wanted)),
  );
  const tools = (
    <>
      <SearchField label={`Search ${noun}s`} value={search} onChange={setSearch} />
      {add}
    </>
  );
  const clear = <Button onClick={() => setSearch("")}>Clear search</Button>;
  return (
    <Screen title={title} tabs={tabs} tools={tools}>
      {shown.length > 0 ? (
        <Table label={title} columns={columns}>
          {shown.map(row)}
        </Table>
      ) : (
        <Notice icon={SearchX} title={`No ${noun} matches`} action={clear}>
          Nothing has “{search.trim()}” in its name, or is used by something that does.
        </Notice>
      )}
    </Screen>
  );
}
