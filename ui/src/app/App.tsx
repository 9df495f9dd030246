import { useEffect, useState, type ReactElement } from "react";
import { watchOpenRun } from "../api/shell";
import { Toaster } from "../components/Toaster";
import styles from "./App.module.css";
import { Banners } from "./Banners";
import { CurrentScreen } from "./CurrentScreen";
import { Commands } from "./palette/Commands";
import { AUTOMATIONS, historyOf, NavigateContext, type Route } from "./route";
import { Sidebar } from "./Sidebar";

export function App(): ReactElement {
  const [route, navigate] = useState<Route>(AUTOMATIONS);
  const [commanding, setCommanding] = useState(false);
  useEffect(() => watchOpenRun((run) => navigate(historyOf(null, run))), []);

  return (
    <NavigateContext value={navigate}>
      <div className={styles.app}>
        <Sidebar current={route.screen} onCommands={() => setCommanding(true)} />
        <div className={styles.content}>
          <Banners />
          <div className={styles.screen}>
            <CurrentScreen route={route} />
          </div>
        </div>
        <Commands open={commanding} onOpenChange={setCommanding} />
        <Toaster />
      </div>
    </NavigateContext>
  );
}
