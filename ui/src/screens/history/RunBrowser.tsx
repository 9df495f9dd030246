import { useState, type ReactElement } from "react";
import { Runs } from "./Runs";

/** One automation's runs and the chosen one's details, for a screen that has its own header. */
export function RunBrowser({ automation }: { automation: string }): ReactElement {
  const [run, setRun] = useState<number | null>(null);
  return <Runs automation={automation} run={run} onSelect={setRun} />;
}
