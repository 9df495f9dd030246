import { Play } from "lucide-react";
import { useState, type ReactElement } from "react";
import type { AutomationSummary, FileEvent } from "../../api/generated";
import { useLive } from "../../api/hooks";
import { Button } from "../../components/Button";
import { Dialog } from "../../components/Dialog";
import { PathField } from "../../components/Fields";
import { Field, Input, Select } from "../../components/Form";
import { useStartRun } from "./actions";
import { SourceFiles } from "./SourceFiles";

const EVENTS: Record<FileEvent, string> = {
  created: "Had arrived",
  deleted: "Had been deleted",
  downloaded: "Had been downloaded",
  infected: "Had been found infected",
};

type Props = { automation: AutomationSummary; onClose: () => void };

export function RunNowDialog({ automation, onClose }: Props): ReactElement {
  const { name, folder } = automation;
  const [file, setFile] = useState("");
  const [params, setParams] = useState(Object.fromEntries(automation.params));
  const trigger = useLive("get_automation", { name }).data?.trigger;
  const home = trigger?.type === "api" ? trigger.folder : folder;
  const events = (trigger?.type === "file" ? trigger.events : undefined) ?? [];
  const [chosenEvent, setEvent] = useState<FileEvent>();
  const event = chosenEvent ?? events[0];
  const options = new Map(events.map((each) => [each, EVENTS[each]]));
  const start = useStartRun();
  return (
    <Dialog
      title={`Run “${name}” now`}
      description={
        folder === null
          ? "What you choose here is for this run only."
          : "Choose a file. It runs even if it has been processed before."
      }
      error={start.error}
      onSubmit={() => start.mutate({ name, file: file || null, event, params })}
      onClose={onClose}
      buttons={
        <>
          <Button onClick={onClose}>Cancel</Button>
          <Button
            type="submit"
            variant="primary"
            icon={Play}
            busy={start.isPending}
            disabled={home !== null && !file}
          >
            Run
          </Button>
        </>
      }
    >
      {home !== null && <SourceFiles name={name} folder={home} chosen={file} onChoose={setFile} />}
      <PathField
        label={home !== null ? "Or type a path" : "File, if it needs one"}
        placeholder={`${home?.replace(/\/$/, "") ?? "location:/folder"}/…`}
        value={file}
        onChange={setFile}
      />
      {event !== undefined && events.some((each) => each !== "created") && (
        <Field
          label="Run as if the file"
          hint={event === "deleted" ? "It need not exist: you can type its path." : undefined}
        >
          {(control) => <Select {...control} options={options} value={event} onChange={setEvent} />}
        </Field>
      )}
      {Object.entries(params).map(([param, value]) => (
        <Field key={param} label={param}>
          {(control) => (
            <Input
              {...control}
              value={value}
              onChange={(text) => setParams({ ...params, [param]: text })}
            />
          )}
        </Field>
      ))}
    </Dialog>
  );
}
