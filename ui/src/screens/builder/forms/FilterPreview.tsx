import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { Check, Minus, RotateCw } from "lucide-react";
import type { ReactElement } from "react";
import { call } from "../../../api/call";
import { faultOf } from "../../../api/faults";
import type { FilteredFile, FilterPreview as Preview } from "../../../api/generated";
import { Button } from "../../../components/Button";
import { Message } from "../../../components/Message";
import { counted, formatNumber } from "../../../lib/text";
import { useSettled } from "../../../lib/useSettled";
import type { Draft } from "../draft/tree";
import { selectionOf } from "../sample/useSample";
import styles from "./Filter.module.css";

/** Each question lists the folder on someone's server, so it waits for a pause in the typing. */
const PAUSE_MS = 500;

/** Which of the files now in the folder the trigger would take, and why not the others. */
export function FilterPreview({ draft }: { draft: Draft }): ReactElement {
  const latest = JSON.stringify(selectionOf(draft));
  const asked = useSettled(latest, PAUSE_MS);
  const { data, error, isFetching, refetch } = useQuery({
    queryKey: ["preview_filter", asked],
    queryFn: () => call("preview_filter", { automation: JSON.parse(asked) }),
    placeholderData: keepPreviousData,
  });
  const files = error ? [] : (data?.files ?? []);
  const unlisted = (data?.total ?? 0) - files.length;
  return (
    <div
      className={styles.preview}
      role="group"
      aria-label="Files in the folder now"
      aria-busy={isFetching || asked !== latest}
    >
      <div className={styles.summary}>
        <p role="status">{error ? <Message text={trouble(error)} /> : summary(data)}</p>
        <Button
          variant="ghost"
          icon={RotateCw}
          aria-label="Look again"
          title="Look again"
          onClick={() => void refetch()}
        />
      </div>
      {files.length > 0 && (
        <ul aria-label="Matching files first" tabIndex={0}>
          {files
            .toSorted((one, other) => Number(one.refusal !== null) - Number(other.refusal !== null))
            .map((file) => (
              <Verdict key={file.path} file={file} />
            ))}
          {unlisted > 0 && <li className="caption">And {formatNumber(unlisted)} more.</li>}
        </ul>
      )}
    </div>
  );
}

function summary(preview: Preview | undefined): string {
  if (!preview) return "Looking in the folder…";
  const { matching, total } = preview;
  if (total === 0) return "The folder is empty now.";
  const verb = matching === 1 ? "matches" : "match";
  return `${formatNumber(matching)} of ${counted(total, "file")} there now ${verb}`;
}

/** A mistake in a field is already shown at that field. */
function trouble(error: Error): string {
  return faultOf(error).field === null ? error.message : "Finish the fields to see what matches.";
}

function Verdict({ file: { name, path, refusal } }: { file: FilteredFile }): ReactElement {
  return (
    <li className={styles.verdict}>
      {refusal === null ? (
        <Check role="img" aria-label="Matches" data-tone="success" />
      ) : (
        <Minus role="img" aria-label="Passed over" data-tone="neutral" />
      )}
      <span className="truncate" title={path}>
        {name}
      </span>
      {refusal !== null && (
        <span className="caption">
          <Message text={refusal} />
        </span>
      )}
    </li>
  );
}
