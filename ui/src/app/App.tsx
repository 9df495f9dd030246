import { useState, type ReactElement } from "react";
import { Toaster } from "../components/Toaster";
import { AutomationsScreen } from "../screens/automations/AutomationsScreen";
import { HistoryScreen } from "../screens/history/HistoryScreen";
import styles from "./App.module.css";
import { AUTOMATIONS, NavigateContext, type Route } from "./route";
import { Sidebar } from "./Sidebar";

export function App(): ReactElement {
  const [route, navigate] = useState<Route>(AUTOMATIONS);
  return (
    <NavigateContext value={navigate}>
      <div className={styles.app}>
        <Sidebar current={route.screen} />
        {route.screen === "history" ? <HistoryScreen route={route} /> : <AutomationsScreen />}
        <Toaster />
      </div>
    </NavigateContext>
  );
}
