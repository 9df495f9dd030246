import { useEffect, useReducer, useState, type ReactElement } from "react";
import { watchOpenRun } from "../api/shell";
import { Toaster } from "../components/Toaster";
import styles from "./App.module.css";
import { Banners } from "./Banners";
import { CurrentScreen, type Visit } from "./CurrentScreen";
import { Commands } from "./palette/Commands";
import { releaseWhenHidden } from "./release";
import { AUTOMATIONS, historyOf, NavigateContext, type Route } from "./route";
import { Sidebar } from "./Sidebar";

function nextVisit({ number }: Visit, route: Route): Visit {
  return { route, number: number + 1 };
}

export function App(): ReactElement {
  const [visit, navigate] = useReducer(nextVisit, { route: AUTOMATIONS, number: 0 });
  const [commanding, setCommanding] = useState(false);
  useEffect(() => watchOpenRun((run) => navigate(historyOf(null, run))), []);
  useEffect(() => releaseWhenHidden(), []);

  return (
    <NavigateContext value={navigate}>
      <div className={styles.app}>
        <Sidebar current={visit.route.screen} onCommands={() => setCommanding(true)} />
        <div className={styles.content}>
          <Banners />
          <div className={styles.screen}>
            <CurrentScreen {...visit} />
          </div>
        </div>
        <Commands open={commanding} onOpenChange={setCommanding} />
        <Toaster />
      </div>
    </NavigateContext>
  );
}
