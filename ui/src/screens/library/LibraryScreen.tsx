import { useState, type ReactElement } from "react";
import type { Shelf } from "../../app/route";
import { TabList } from "../../components/TabList";
import { Keys } from "./Keys";
import { Scripts } from "./Scripts";
import { Secrets } from "./Secrets";

const NAMES: Record<Shelf, string> = { secrets: "Secrets", keys: "Keys", scripts: "Scripts" };
const VIEWS = { secrets: Secrets, keys: Keys, scripts: Scripts };

export function LibraryScreen({ first = "secrets" }: { first?: Shelf }): ReactElement {
  const [chosen, setChosen] = useState<Shelf>();
  const shelf = chosen ?? first;
  const View = VIEWS[shelf];
  // Each view draws the tabs anew, so the chosen one has to take the focus back.
  const autoFocus = chosen !== undefined;
  const tabs = (
    <TabList label="Collections" tabs={NAMES} tab={shelf} onChange={setChosen} {...{ autoFocus }} />
  );
  return <View tabs={tabs} />;
}
