import { ChevronRight } from "lucide-react";
import type { ReactElement } from "react";
import type { AuditEntry } from "../../api/generated";
import { historyOf, useNavigate } from "../../app/route";
import { Button } from "../../components/Button";
import { Cell, TextCell, type Column } from "../../components/Table";
import { Time } from "../../components/Time";
import { describeEntry } from "./actions";

export const COLUMNS: Column[] = [
  { title: "When", width: 168 },
  { title: "What", width: 180 },
  { title: "Name", width: "20%" },
  { title: "Detail" },
  { title: "Run", width: 124, hideTitle: true },
];

export function AuditRow({ entry }: { entry: AuditEntry }): ReactElement {
  const navigate = useNavigate();
  const { label, icon: Icon, subject, detail } = describeEntry(entry);
  const { at, run } = entry;
  return (
    <tr>
      <td className="caption">
        <Time at={at} format="exact" />
      </td>
      <Cell>
        <Icon />
        {label}
      </Cell>
      <td title={subject}>
        <strong>{subject}</strong>
      </td>
      <TextCell text={detail} />
      <Cell end>
        {run !== null && (
          <Button variant="ghost" onClick={() => navigate(historyOf(null, run))}>
            {`Run ${run}`}
            <ChevronRight />
          </Button>
        )}
      </Cell>
    </tr>
  );
}
