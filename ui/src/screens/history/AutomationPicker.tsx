import { ChevronDown, Workflow } from "lucide-react";
import type { ReactElement } from "react";
import { useLive } from "../../api/hooks";
import { historyOf, useNavigate } from "../../app/route";
import { Button } from "../../components/Button";
import { ChoiceMenu } from "../../components/Menu";

// No automation has an empty name.
const ALL = { value: "", label: "All automations" };

export function AutomationPicker({ automation }: { automation: string | null }): ReactElement {
  const navigate = useNavigate();
  const automations = useLive("list_automations", {}).data ?? [];
  return (
    <ChoiceMenu
      trigger={
        <Button icon={Workflow} title="Choose whose runs to show">
          {automation ?? ALL.label}
          <ChevronDown />
        </Button>
      }
      choices={[ALL, ...automations.map(({ name }) => ({ value: name, label: name }))]}
      value={automation ?? ALL.value}
      onChange={(value) => navigate(historyOf(value === ALL.value ? null : value))}
    />
  );
}
