import { Search, TriangleAlert } from "lucide-react";
import type { ReactElement } from "react";
import { useLive } from "../api/hooks";
import { Badge } from "../components/Badge";
import { Logo } from "../components/Logo";
import { problemOf } from "../screens/automations/arrange";
import { PLACES } from "./places";
import { AUTOMATIONS, useNavigate, type Route } from "./route";
import styles from "./Sidebar.module.css";

const SHORTCUT = navigator.userAgent.includes("Macintosh") ? "⌘K" : "Ctrl K";

type Props = { current: Route["screen"]; onCommands: () => void };

export function Sidebar({ current, onCommands }: Props): ReactElement {
  const navigate = useNavigate();
  const building = current === "builder";
  const section = building || current === "recipes" ? "automations" : current;
  return (
    <nav className={styles.sidebar} aria-label="Screens" data-yielding={building}>
      <div className={styles.brand}>
        <Logo size={22} />
        <span className={styles.label}>Filewright</span>
      </div>
      <button
        type="button"
        className={styles.place}
        title="Commands"
        aria-keyshortcuts="Control+K Meta+K"
        onClick={onCommands}
      >
        <Search />
        <span className={styles.label}>Commands</span>
        <kbd aria-hidden>{SHORTCUT}</kbd>
      </button>
      {PLACES.map((group, index) => (
        <div key={index} className={styles.group}>
          {group.map(({ label, icon: Icon, route }) => (
            <button
              key={label}
              type="button"
              className={styles.place}
              title={building ? label : undefined}
              aria-current={route.screen === section ? "page" : undefined}
              onClick={() => navigate(route)}
            >
              <Icon />
              <span className={styles.label}>{label}</span>
              {route === AUTOMATIONS && <ProblemCount />}
            </button>
          ))}
        </div>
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
