import { CopyPlus, FileSpreadsheet, History, Play } from "lucide-react";
import type { ReactElement } from "react";
import { Button } from "../../components/Button";
import { Logo } from "../../components/Logo";
import styles from "./Welcome.module.css";

const STAGES = [
  { icon: FileSpreadsheet, title: "A file arrives", text: "Sample orders land in a folder." },
  { icon: CopyPlus, title: "A step runs", text: "The file is copied to a backup." },
  { icon: History, title: "You see the run", text: "History shows what happened." },
];

type Props = { busy: boolean; onClick: () => void };

export function Welcome(tryIt: Props): ReactElement {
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
      <p className={styles.footnote}>
        To add your own automations, run <code>filewright apply FILE</code> in a terminal.
      </p>
    </div>
  );
}
