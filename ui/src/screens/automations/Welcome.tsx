import { CalendarClock, Play, Plus, Upload } from "lucide-react";
import type { ReactElement } from "react";
import { Button } from "../../components/Button";
import { Logo } from "../../components/Logo";
import { Gallery } from "../recipes/Gallery";
import gallery from "../recipes/Gallery.module.css";
import { useTryExample } from "./actions";
import type { ImportKind } from "./Importing";
import styles from "./Welcome.module.css";

type Props = { onCreate: () => void; onImport: (kind: ImportKind) => void };

export function Welcome({ onCreate, onImport }: Props): ReactElement {
  const example = useTryExample();
  const tryIt = { busy: example.isPending, onClick: () => example.mutate({}) };
  return (
    <div className={gallery.page}>
      <div className={styles.welcome}>
        <Logo size={52} />
        <div>
          <h2>Put your files to work</h2>
          <p className="muted">
            Filewright watches folders and servers, and acts on each file that arrives.
          </p>
        </div>
        <div className={styles.action}>
          <Button variant="primary" large icon={Play} {...tryIt}>
            Try it
          </Button>
          <p className="caption">Runs an example in a folder of its own.</p>
        </div>
      </div>
      <div className={styles.own}>
        <h2>Or start from a recipe</h2>
        <Button icon={Upload} onClick={() => onImport("workspace")}>
          Import…
        </Button>
        <Button icon={CalendarClock} onClick={() => onImport("crontab")}>
          Import a crontab…
        </Button>
        <Button icon={Plus} onClick={onCreate}>
          New automation
        </Button>
      </div>
      <Gallery />
    </div>
  );
}
