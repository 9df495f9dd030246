import { FolderSearch, History, Save } from "lucide-react";
import { useState, type ReactElement } from "react";
import type { Fault } from "../../api/faults";
import { useLive } from "../../api/hooks";
import frame from "../../components/Screen.module.css";
import { Notice } from "../../components/States";
import { toastFailure } from "../../components/toasts";
import { RunBrowser } from "../history/RunBrowser";
import { ARRIVALS, ArrivalsTab } from "./arrivals/ArrivalsTab";
import styles from "./Builder.module.css";
import { textOf } from "./draft/adopt";
import { AUTOMATION } from "./draft/history";
import type { Opened } from "./draft/keeping";
import { reviewOf, useReview, withRefusal, type Review } from "./draft/review";
import type { Draft } from "./draft/tree";
import { useEditor } from "./draft/useEditor";
import { Banner } from "./flow/Banner";
import { Dragging } from "./flow/Dragging";
import { Flow } from "./flow/Flow";
import { Palette } from "./flow/Palette";
import { RecipeOffer } from "./flow/RecipeOffer";
import { Inspector } from "./forms/Inspector";
import { Header } from "./Header";
import { useDryRun } from "./sample/useDryRun";
import { useSample } from "./sample/useSample";
import { useSaving } from "./saving/useSaving";
import { FilesTab } from "./tabs/FilesTab";
import type { Tab } from "./tabs/tabs";
import { YamlTab } from "./tabs/YamlTab";
import { useShortcuts } from "./useShortcuts";

type Props = { opened: Opened; run?: number; firstTab?: Tab };

export function Builder({ opened, run, firstTab = "flow" }: Props): ReactElement {
  const [history, edits] = useEditor(opened.draft);
  const { draft, chosen } = history;
  const [tab, setTab] = useState(firstTab);
  const [unreadable, setUnreadable] = useState<string>();
  // Saving knows more than the check does, such as that a name is taken.
  const [refused, setRefused] = useState<{ draft: Draft; errors: Fault[] }>();
  const checked = useReview(draft);
  const review = refused?.draft === draft ? withRefusal(checked, draft, refused.errors) : checked;
  // An empty field turns red only once the user has tried to go on without it.
  const [stopped, setStopped] = useState<Draft>();
  const faults = (review.faults.get(chosen) ?? []).filter(
    ({ unfilled }) => !unfilled || stopped === draft,
  );
  const sampling = useSample(draft, run);
  const dry = useDryRun(draft, sampling);
  const saving = useSaving(opened, draft, edits, onRefused);
  const summary = useLive("list_automations", {}).data?.find(({ name }) => name === saving.name);
  const isOn = summary?.state !== "paused" && summary?.state !== "auto_paused";

  function show(key?: string): void {
    setTab("flow");
    if (key !== undefined) edits.choose(key, { focus: true });
  }

  function showMistake(found: Review): void {
    setStopped(draft);
    show([...found.faults.keys()][0]);
  }

  function onRefused(errors: Fault[]): void {
    setRefused({ draft, errors });
    if (tab !== "yaml") showMistake(reviewOf(draft, errors));
  }

  function dryRun(): void {
    showMistake(checked);
    dry.start();
  }

  function save(): void {
    if (unreadable === undefined) {
      saving.save();
      return;
    }
    setTab("yaml");
    toastFailure({ message: "Not saved: the YAML cannot be read." });
  }

  useShortcuts(edits, { "Ctrl+s": save, "Ctrl+Enter": dryRun });

  function filesView(): ReactElement {
    if (summary?.folder) return <FilesTab name={summary.name} />;
    const words = summary && ARRIVALS[summary.trigger_type];
    if (words) return <ArrivalsTab automation={summary} words={words} unsaved={saving.unsaved} />;
    return ARRIVALS[textOf(draft.trigger.type)] ? (
      <Notice icon={Save} title="Save it first">
        Once this automation is saved, it can take files, and they are listed here.
      </Notice>
    ) : (
      <Notice icon={FolderSearch} title="No folder is being watched">
        Once this automation is saved with a folder to watch, each file in it is listed here.
      </Notice>
    );
  }

  const views: Record<Exclude<Tab, "yaml">, ReactElement> = {
    flow: (
      <div className={styles.panes}>
        <Dragging edits={edits}>
          <Palette edits={edits} />
          <section className={styles.middle} aria-label="Flow">
            <Flow {...{ history, edits, review, dry }} />
            {saving.name === null && !saving.unsaved && <RecipeOffer />}
            <Banner review={review} dry={dry} onShow={() => showMistake(review)} />
          </section>
        </Dragging>
        <Inspector {...{ draft, chosen, edits, sampling, dry, isOn }} faults={faults} />
      </div>
    ),
    files: filesView(),
    runs:
      saving.name === null ? (
        <Notice icon={History} title="No runs yet">
          Save this automation, and its runs are listed here.
        </Notice>
      ) : (
        <RunBrowser automation={saving.name} />
      ),
  };

  return (
    <main className={frame.screen}>
      <Header
        {...{ history, edits, saving, summary, tab }}
        trying={dry.running}
        onTab={setTab}
        onSettings={() => show(AUTOMATION)}
        onDryRun={dryRun}
        onSave={save}
      />
      <div className={styles.view} role="tabpanel" aria-label={tab}>
        {tab !== "yaml" && views[tab]}
        {/* Text that cannot be read is nowhere else, so it stays behind the other tabs. */}
        {(tab === "yaml" || unreadable !== undefined) && (
          <YamlTab
            {...{ draft, edits, review, unreadable }}
            hidden={tab !== "yaml"}
            onUnreadable={setUnreadable}
          />
        )}
      </div>
      {saving.dialog}
    </main>
  );
}
