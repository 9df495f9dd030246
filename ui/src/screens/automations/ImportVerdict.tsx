import { Server, Workflow } from "lucide-react";
import type { ReactElement } from "react";
import type { Verdict } from "../../api/generated";
import { Badge } from "../../components/Badge";
import { Callout } from "../../components/Callout";
import { Message } from "../../components/Message";
import { counted } from "../../lib/text";
import styles from "./ImportDialog.module.css";

export function describeImport({ automations, locations }: Verdict): string {
  const more = locations.length > 0 ? ` and ${counted(locations.length, "location")}` : "";
  return counted(automations.length, "automation") + more;
}

export function replacesAny(verdict: Verdict): boolean {
  return verdict.replaced_automations.length + verdict.replaced_locations.length > 0;
}

/** What is wrong with a workspace file, or else what importing it would add and replace. */
export function ImportVerdict({ verdict }: { verdict: Verdict }): ReactElement {
  const { errors, warnings, automations, locations } = verdict;
  const automation = { kind: "Automation", Icon: Workflow, replaced: verdict.replaced_automations };
  const location = { kind: "Location", Icon: Server, replaced: verdict.replaced_locations };
  const items = [
    ...automations.map((name) => ({ name, ...automation })),
    ...locations.map((name) => ({ name, ...location })),
  ];
  return (
    <>
      {errors.map(({ field, message }, index) => (
        <Callout key={index} tone="danger">
          {field && <code className={styles.field}>{field}</code>}
          <Message text={message} />
        </Callout>
      ))}
      {warnings.map((warning, index) => (
        <Callout key={index} tone="warning">
          <Message text={warning} />
        </Callout>
      ))}
      {errors.length === 0 && (
        <>
          <h3>{describeImport(verdict)}</h3>
          <ul>
            {items.map(({ name, kind, Icon, replaced }) => (
              <li key={kind + name} className={styles.item}>
                <Icon role="img" aria-label={kind} />
                <span className="truncate">{name}</span>
                {replaced.includes(name) ? (
                  <Badge tone="warning">Replaces yours</Badge>
                ) : (
                  <Badge tone="success">New</Badge>
                )}
              </li>
            ))}
          </ul>
          <p className="caption">An automation starts at once, unless the file switches it off.</p>
        </>
      )}
    </>
  );
}
