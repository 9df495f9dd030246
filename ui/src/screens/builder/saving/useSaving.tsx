import { useMutation } from "@tanstack/react-query";
import { useMemo, useState, type ReactNode } from "react";
import { call } from "../../../api/call";
import type { Fault } from "../../../api/faults";
import type { Existing } from "../../../api/generated";
import { toastFailure, toastSuccess, toastWarning } from "../../../components/toasts";
import { textOf } from "../draft/adopt";
import { takesArrivals } from "../draft/events";
import { dropDraft, keyOf, useKeeping, withoutSwitch, type Opened } from "../draft/keeping";
import { allSteps, withField, type Draft } from "../draft/tree";
import type { Edits } from "../draft/useEditor";
import { ExistingDialog, SecretDialog } from "./dialogs";
import { withVaulted } from "./vaulted";

export type Saving = {
  /** The name that it is saved under. */
  name: string | null;
  unsaved: boolean;
  busy: boolean;
  save: () => void;
  discard: () => void;
  dialog: ReactNode;
};

type Stored = Omit<Opened, "draft">;

function hasWebhook(draft: Draft): boolean {
  return allSteps(draft).some(({ step }) => step.type === "webhook");
}

/** Whether saving makes it look for arrivals where it has not looked before. */
function startsWatching({ trigger }: Draft, { name, stored: { trigger: old } }: Stored): boolean {
  const isWider = trigger.folder !== old.folder || (trigger.recursive === true && !old.recursive);
  return takesArrivals(trigger) && (name === null || old.type !== "file" || isWider);
}

/** The draft, on or off as the saved automation is at this moment, unless it asks otherwise. */
async function withSwitch(draft: Draft, name: string | null): Promise<Draft> {
  if (name === null || draft.enabled !== undefined) return draft;
  const { enabled } = await call("get_automation", { name });
  return withField(draft, "enabled", enabled ?? undefined);
}

/** Keeps the draft as it changes, and saves it with the questions that a first save asks. */
export function useSaving(
  opened: Opened,
  draft: Draft,
  edits: Edits,
  onRefused: (errors: Fault[]) => void,
): Saving {
  const [now, setNow] = useState<Stored>(opened);
  // How many files wait in the folder. Null if it cannot be listed.
  const [asking, setAsking] = useState<{ files: number | null }>();
  const [secret, setSecret] = useState<string>();
  const storedText = useMemo(() => JSON.stringify(now.stored), [now.stored]);
  const unsaved = useMemo(() => JSON.stringify(draft) !== storedText, [draft, storedText]);
  useKeeping(now.key, unsaved ? draft : null);

  async function store(existing?: Existing): Promise<void> {
    const answered = (old: Draft): Draft =>
      existing ? { ...old, trigger: withField(old.trigger, "existing", existing) } : old;
    const automation = await withSwitch(answered(draft), now.name);
    const verdict = await call("save_automation", { automation, replaces: now.name });
    setAsking(undefined);
    if (verdict.errors.length > 0) {
      onRefused(verdict.errors);
      return;
    }
    const name = verdict.automations[0] ?? textOf(draft.name);
    const saved = await call("get_automation", { name });
    // Under the same key, what was typed meanwhile stays a draft.
    if (now.key !== keyOf(name)) dropDraft(now.key);
    // What was typed while it was being saved is not in the vault yet.
    edits.change((old) => withoutSwitch(answered(old === draft ? withVaulted(old, saved) : old)));
    setNow({ name, key: keyOf(name), stored: withoutSwitch(withVaulted(automation, saved)) });
    toastSuccess(`Saved “${name}”.`);
    verdict.warnings.forEach(toastWarning);
    if (now.name === null && hasWebhook(draft)) setSecret(await call("rotate", { name }));
  }

  async function begin(): Promise<void> {
    if (startsWatching(draft, now)) {
      const { errors } = await call("check_draft", { automation: draft });
      const listing =
        errors.length > 0
          ? { total: 0 }
          : await call("list_samples", { automation: draft }).catch(() => null);
      if (listing?.total !== 0) {
        setAsking({ files: listing?.total ?? null });
        return;
      }
    }
    await store();
  }

  const saving = useMutation({
    mutationFn: (existing?: Existing) => (existing ? store(existing) : begin()),
    onError: toastFailure,
  });

  return {
    name: now.name,
    unsaved,
    busy: saving.isPending,
    save: () => {
      if (!saving.isPending) saving.mutate(undefined);
    },
    discard: () => edits.change(() => now.stored),
    dialog: (
      <>
        {asking && (
          <ExistingDialog
            files={asking.files}
            folder={textOf(draft.trigger.folder)}
            busy={saving.isPending}
            onAnswer={saving.mutate}
            onClose={() => setAsking(undefined)}
          />
        )}
        {secret !== undefined && (
          <SecretDialog secret={secret} onClose={() => setSecret(undefined)} />
        )}
      </>
    ),
  };
}
