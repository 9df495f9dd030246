import { BookOpen, Pause, Play, Plus, Power, Workflow } from "lucide-react";
import type { AutomationSummary } from "../../api/generated";
import { call } from "../../api/call";
import { useLive } from "../../api/hooks";
import { toastFailure, toastSuccess } from "../../components/toasts";
import { PLACES } from "../places";
import { builderOf, RECIPES, useNavigate } from "../route";
import type { Command } from "./search";

function report(done: Promise<unknown>, text: string): void {
  done.then(() => toastSuccess(text), toastFailure);
}

/** The command that stops `subject` if it is on, and else starts it. */
function toggle(subject: string, isOn: boolean, act: () => Promise<unknown>): Command {
  const verb = isOn ? "Pause" : "Resume";
  const run = (): void => report(act(), `${verb}d ${subject}.`);
  return { verb, subject, icon: isOn ? Pause : Power, run };
}

export function useCommands(runNow: (automation: AutomationSummary) => void): Command[] {
  const navigate = useNavigate();
  const automations = useLive("list_automations", {}).data ?? [];
  const enabled = useLive("get_settings", {}).data?.enabled !== false;

  function commandsOf(automation: AutomationSummary): Command[] {
    const { name, state } = automation;
    const isOn = state === "active";
    const more: Command[] = [
      { verb: "Run", subject: name, icon: Play, run: () => runNow(automation) },
    ];
    if (state !== "finished") {
      more.push(toggle(name, isOn, () => call(isOn ? "pause" : "resume", { name })));
    }
    return [
      { verb: "Open", subject: name, icon: Workflow, run: () => navigate(builderOf(name)) },
      ...more.map((command) => ({ ...command, onlySearched: true })),
    ];
  }

  return [
    { subject: "New automation", icon: Plus, run: () => navigate(builderOf(null)) },
    { subject: "Start from a recipe", icon: BookOpen, run: () => navigate(RECIPES) },
    ...PLACES.flat().map(({ label, icon, route }) => ({
      verb: "Go to",
      subject: label,
      icon,
      run: () => navigate(route),
    })),
    ...automations.flatMap(commandsOf),
    toggle("all automations", enabled, () =>
      call("set_settings", { settings: { enabled: !enabled } }),
    ),
  ];
}
