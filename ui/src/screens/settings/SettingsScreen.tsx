import type { ReactElement } from "react";
import type { Settings } from "../../api/generated";
import { useAction, useLive } from "../../api/hooks";
import { Screen } from "../../components/Screen";
import { Pending } from "../../components/States";
import { Switch } from "../../components/Switch";
import { SecretPicker } from "../library/pickers";
import { MailServerPicker } from "../locations/mailPickers";
import { BackUp } from "./BackUp";
import { Diagnosis } from "./Diagnosis";
import { HttpSettings } from "./HttpSettings";
import { PickedSetting } from "./PickedSetting";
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
  const token = settings.telegram_token;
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
      <HttpSettings settings={settings} />
      <Group title="Mail">
        <PickedSetting
          name="mail_via"
          help="Alerts go through it, and so does the mail that scripts send."
          Picker={MailServerPicker}
          value={settings.mail_via ?? ""}
        />
        <TextSetting
          name="alert_to"
          settings={settings}
          help="Who is mailed when an automation pauses itself. Put commas between addresses."
          wide
        />
      </Group>
      <Group title="Telegram, for scripts">
        <PickedSetting
          name="telegram_token"
          help="The secret that holds the token from BotFather."
          Picker={SecretPicker}
          value={token && typeof token === "object" ? token.secret : ""}
          wrap={(secret) => ({ secret })}
        />
        <TextSetting
          name="telegram_chat"
          settings={settings}
          help="Its number, or a channel’s @name."
          wide
        />
        <TextSetting
          name="telegram_api"
          settings={settings}
          help="Only if you run one of your own: its URL."
          wide
        />
      </Group>
      <Group title="This computer">
        <StartAtLogin />
        <BackUp />
        <Diagnosis />
      </Group>
      <p className="caption">
        Where the desktop has a tray, closing the window keeps your automations running. To stop
        them, choose Quit in the tray’s menu. With no tray, closing the window quits.
      </p>
    </div>
  );
}
