import type { ReactElement } from "react";
import { AUTOMATIONS, historyOf, useNavigate, type HistoryRoute } from "../../app/route";
import { Button } from "../../components/Button";
import { Screen } from "../../components/Screen";
import { AutomationPicker } from "./AutomationPicker";
import { Runs } from "./Runs";

export function HistoryScreen({ route }: { route: HistoryRoute }): ReactElement {
  const { automation, run } = route;
  const navigate = useNavigate();
  return (
    <Screen title="History" tools={<AutomationPicker automation={automation} />}>
      <Runs
        key={automation}
        automation={automation}
        run={run}
        onSelect={(id) => navigate(historyOf(automation, id))}
        whenEmpty={<Button onClick={() => navigate(AUTOMATIONS)}>Go to Automations</Button>}
      />
    </Screen>
  );
}
