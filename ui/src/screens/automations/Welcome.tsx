import { CopyPlus, FileSpreadsheet, History, Play, Plus, Upload } from "lucide-react";
import type { ReactElement } from "react";
import { Button } from "../../components/Button";
import { Logo } from "../../components/Logo";
import { useTryExample } from "./actions";
import styles from "./Welcome.module.css";

const STAGES = [
  { icon: FileSpreadsheet, title: "A file arrives", text: "Sample orders land in a folder." },
  { icon: CopyPlus, title: "A step runs", text: "The file is copied to a backup." },
  { icon: History, title: "You see the run", text: "History shows what happened." },
];

type Props = { onCreate: () => void; onImport: () => void };

export function Welcome({ onCreate, onImport }: Props): ReactElement {
  const example = useTryExample();
  const tryIt = { busy: example.isPending, onClick: () => example.mutate({}) };
  return (
    <div className={styles.welcome}>
      <Logo size={52} />
      <div>
        <h2>Put your files to work</h2>
        <p className="muted">
          Filewright watches folders and servers, and acts on each file that arrives.
        </p>
      </div>
      <ol className={styles.stages}>
        {STAGES.map(({ icon: Icon, title, text }) => (
          <li key={title}>
            <Icon />
            <h3>{title}</h3>
            <p className="caption">{text}</p>
          </li>
        ))}
      </ol>
      <div className={styles.action}>
        <Button variant="primary" large icon={Play} {...tryIt}>
          Try it
        </Button>
        <p className="caption">
          Sets up this example in a folder of its own and runs it. Your files are not touched.
        </p>
      </div>
      <div className={styles.own}>
        <span className="muted">Or start with your own files</span>
        <Button icon={Plus} onClick={onCreate}>
          New automation
        </Button>
        <Button icon={Upload} onClick={onImport}>
          Import…
        </Button>
      </div>
    </div>
  );
}
