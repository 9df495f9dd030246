import { History, TriangleAlert, Workflow } from "lucide-react";
import type { ReactElement } from "react";
import { useLive } from "../api/hooks";
import { Badge } from "../components/Badge";
import { Logo } from "../components/Logo";
import { problemOf } from "../screens/automations/arrange";
import { AUTOMATIONS, historyOf, useNavigate, type Route } from "./route";
import styles from "./Sidebar.module.css";

const PLACES = [
  { label: "Automations", icon: Workflow, route: AUTOMATIONS },
  { label: "History", icon: History, route: historyOf(null) },
];

export function Sidebar({ current }: { current: Route["screen"] }): ReactElement {
  const navigate = useNavigate();
  return (
    <nav className={styles.sidebar} aria-label="Screens">
      <div className={styles.brand}>
        <Logo size={22} />
        Filewright
      </div>
      {PLACES.map(({ label, icon: Icon, route }) => (
        <button
          key={label}
          type="button"
          className={styles.place}
          aria-current={route.screen === current ? "page" : undefined}
          onClick={() => navigate(route)}
        >
          <Icon />
          <span className={styles.label}>{label}</span>
          {route === AUTOMATIONS && <ProblemCount />}
        </button>
      ))}
    </nav>
  );
}

function ProblemCount(): ReactElement | null {
  const count = useLive("list_automations", {}).data?.filter(problemOf).length;
  if (!count) return null;
  return (
    <Badge tone="warning">
      <TriangleAlert />
      {count}
      <span className="visually-hidden">with a problem</span>
    </Badge>
  );
}
