import type { ReactElement } from "react";
import type { Settings } from "../../api/generated";
import { useAction, useLive } from "../../api/hooks";
import { Screen } from "../../components/Screen";
import { Pending } from "../../components/States";
import { Switch } from "../../components/Switch";
import { Group, Setting } from "./Setting";
import styles from "./Settings.module.css";
import { StartAtLogin } from "./StartAtLogin";
import { TextSetting } from "./TextSetting";
import { LABELS } from "./words";

export function SettingsScreen(): ReactElement {
  const settings = useLive("get_settings", {});
  return (
    <Screen title="Settings">
      {settings.data ? (
        <Groups settings={settings.data} />
      ) : (
        <Pending query={settings} what="the settings" />
      )}
    </Screen>
  );
}

function Groups({ settings }: { settings: Settings }): ReactElement {
  const master = useAction("set_settings");
  return (
    <div className={styles.page}>
      <Group title="Automations">
        <Setting
          label={LABELS.enabled}
          help="The master switch. While it is off, nothing starts unless you run it by hand."
          error={master.error?.message}
        >
          <Switch
            label={LABELS.enabled}
            on={settings.enabled !== false}
            onChange={(enabled) => master.mutate({ settings: { enabled } })}
          />
        </Setting>
        <TextSetting
          name="concurrent_runs"
          settings={settings}
          help="Over all automations. Further runs wait their turn."
        />
        <TextSetting
          name="run_timeout"
          settings={settings}
          help="A run that takes longer is stopped. Delays do not count. For example, 30m or 24h."
        />
        <TextSetting
          name="keep_history"
          settings={settings}
          help="Older runs and audit entries are deleted for good. For example, 30d or 12w."
        />
      </Group>
      <Group title="This computer">
        <StartAtLogin />
      </Group>
      <p className="caption">
        Where the desktop has a tray, closing the window keeps your automations running. To stop
        them, choose Quit in the tray’s menu. With no tray, closing the window quits.
      </p>
    </div>
  );
}
