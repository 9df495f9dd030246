import { useState, type ReactElement } from "react";
import type { Settings } from "../../api/generated";
import { useAction } from "../../api/hooks";
import { useListener } from "../../api/useListener";
import { ListenerState } from "../../components/ListenerState";
import { Switch } from "../../components/Switch";
import { CertificateSetting } from "./CertificateSetting";
import { USUAL_PORT } from "./http";
import { Group, Setting } from "./Setting";
import styles from "./Settings.module.css";
import { TextSetting } from "./TextSetting";

const LABEL = "Take files over HTTP";

export function HttpSettings({ settings }: { settings: Settings }): ReactElement {
  const listener = useListener(null);
  const save = useAction("set_settings");
  // Off is no address at all, so the last one is kept here for a change of mind.
  const [last, setLast] = useState(USUAL_PORT);

  function turn(on: boolean): void {
    setLast(settings.listen ?? last);
    save.mutate({ settings: { listen: on ? last : "" } });
  }

  return (
    <Group title="HTTP">
      <div>
        <Setting
          label={LABEL}
          help="Lets programs send or announce files. Each automation has its own token."
          error={save.error?.message}
        >
          <Switch label={LABEL} on={Boolean(settings.listen)} onChange={turn} />
        </Setting>
        <div className={styles.state}>
          <ListenerState listener={listener} />
        </div>
      </div>
      <TextSetting
        name="listen"
        settings={settings}
        help={`A port alone, such as ${USUAL_PORT}, is for this computer only. 0.0.0.0:8443 lets others in. Empty is off.`}
        wide
      />
      <CertificateSetting settings={settings} />
    </Group>
  );
}
