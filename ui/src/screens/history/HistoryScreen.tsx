import { History } from "lucide-react";
import { useEffect, useState, type ReactElement } from "react";
import { AUTOMATIONS, historyOf, useNavigate, type HistoryRoute } from "../../app/route";
import { Button } from "../../components/Button";
import { Callout } from "../../components/Callout";
import { Screen } from "../../components/Screen";
import { Notice, Pending } from "../../components/States";
import { AutomationPicker } from "./AutomationPicker";
import styles from "./HistoryScreen.module.css";
import { RunList } from "./RunList";
import { RunPane } from "./RunPane";
import { useRuns } from "./useRuns";

type Props = { route: HistoryRoute };

export function HistoryScreen({ route }: Props): ReactElement {
  return (
    <Screen title="History" tools={<AutomationPicker automation={route.automation} />}>
      <Runs key={route.automation} route={route} />
    </Screen>
  );
}

function Runs({ route: { automation, run } }: Props): ReactElement {
  const navigate = useNavigate();
  const [firstVisible, setFirstVisible] = useState(0);
  const { runs, page } = useRuns(automation, firstVisible);
  const newest = runs?.[0]?.id;

  // Open the newest run once, and stay on it while newer ones arrive.
  useEffect(() => {
    if (run === null && newest !== undefined) navigate(historyOf(automation, newest));
  }, [automation, navigate, newest, run]);

  if (runs === null) return <Pending query={page} what="the history" />;
  if (runs.length === 0) {
    const leave = <Button onClick={() => navigate(AUTOMATIONS)}>Go to Automations</Button>;
    return (
      <Notice icon={History} title="No runs yet" action={leave}>
        Each time {automation === null ? "an automation" : `“${automation}”`} runs, it appears here
        with every step that it took.
      </Notice>
    );
  }
  return (
    <>
      <div className={styles.runs}>
        <RunList
          runs={runs}
          selected={run}
          onSelect={(id) => navigate(historyOf(automation, id))}
          onScrollTo={setFirstVisible}
        />
        {page.error && (
          <Callout
            tone="danger"
            role="alert"
            action={<Button onClick={() => void page.refetch()}>Try again</Button>}
          >
            {page.error.message}
          </Callout>
        )}
      </div>
      {run !== null && <RunPane key={run} id={run} />}
    </>
  );
}
