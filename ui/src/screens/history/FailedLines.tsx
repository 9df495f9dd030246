import { ChevronLeft, ChevronRight, Download } from "lucide-react";
import { useState, type ReactElement } from "react";
import { call } from "../../api/call";
import type { RunDetail } from "../../api/generated";
import { useCheck } from "../../api/useCheck";
import { Button } from "../../components/Button";
import { Callout } from "../../components/Callout";
import { formatNumber } from "../../lib/text";
import { useExport } from "../automations/useExport";
import { FailedLineGrid } from "./FailedLineGrid";
import { Part } from "./Part";

const PAGE = 50;

export function FailedLines({ run }: { run: RunDetail }): ReactElement {
  const { id, lines } = run;
  // The last line of each page before this one.
  const [passed, setPassed] = useState<number[]>([]);
  const params = { id, after: passed.at(-1) ?? 0, limit: PAGE };
  const page = useCheck("list_failed_lines", params, String(lines.failed));
  const shown = page.answer ?? run.failed_lines.slice(0, PAGE);
  const save = useExport(`Failed lines of run ${id}.csv`, () =>
    call("export_failed_lines", { id }),
  );
  const first = passed.length * PAGE + 1;
  const last = Math.min(first + PAGE - 1, lines.failed);

  function turnPage(): void {
    const end = shown.at(-1);
    if (end && page.current) setPassed([...passed, end.line]);
  }

  const tools = (
    <>
      {lines.failed > PAGE && (
        <>
          <span className="caption" aria-live="polite">
            {formatNumber(first)}–{formatNumber(last)} of {formatNumber(lines.failed)}
          </span>
          <Button
            variant="ghost"
            icon={ChevronLeft}
            aria-label="Previous page"
            disabled={passed.length === 0}
            onClick={() => setPassed(passed.slice(0, -1))}
          />
          <Button
            variant="ghost"
            icon={ChevronRight}
            aria-label="Next page"
            disabled={last === lines.failed}
            onClick={turnPage}
          />
        </>
      )}
      <Button icon={Download} busy={save.isPending} onClick={() => save.mutate()}>
        Export CSV
      </Button>
    </>
  );
  return (
    <Part title="Failed lines" tools={tools}>
      {page.error ? (
        <Callout tone="danger" role="alert">
          {page.error.message}
        </Callout>
      ) : (
        <FailedLineGrid key={shown[0]?.line} lines={shown} />
      )}
    </Part>
  );
}
