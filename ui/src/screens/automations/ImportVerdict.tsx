import { FileCode, Server, Workflow } from "lucide-react";
import type { ReactElement } from "react";
import type { Verdict } from "../../api/generated";
import { Badge } from "../../components/Badge";
import { Callout } from "../../components/Callout";
import { Message } from "../../components/Message";
import { counted } from "../../lib/text";
import styles from "./ImportDialog.module.css";

export function describeImport({ automations, locations, scripts }: Verdict): string {
  const more = Object.entries({ location: locations, script: scripts })
    .filter(([, names]) => names.length > 0)
    .map(([noun, names]) => counted(names.length, noun));
  return new Intl.ListFormat("en-GB").format([counted(automations.length, "automation"), ...more]);
}

export function replacesAny(verdict: Verdict, ownScripts: string[]): boolean {
  const named = verdict.replaced_automations.length + verdict.replaced_locations.length > 0;
  return named || verdict.scripts.some((name) => ownScripts.includes(name));
}

export function Warnings({ warnings }: { warnings: string[] }): ReactElement[] {
  return warnings.map((warning, index) => (
    <Callout key={index} tone="warning">
      <Message text={warning} />
    </Callout>
  ));
}

type Props = { verdict: Verdict; ownScripts: string[] };

/** What is wrong with a workspace file, or else what importing it would add and replace. */
export function ImportVerdict({ verdict, ownScripts }: Props): ReactElement {
  const { errors, warnings, automations, locations, scripts } = verdict;
  const automation = { kind: "Automation", Icon: Workflow, replaced: verdict.replaced_automations };
  const location = { kind: "Location", Icon: Server, replaced: verdict.replaced_locations };
  const script = { kind: "Script", Icon: FileCode, replaced: ownScripts };
  const items = [
    ...automations.map((name) => ({ name, ...automation })),
    ...locations.map((name) => ({ name, ...location })),
    ...scripts.map((name) => ({ name, ...script })),
  ];
  return (
    <>
      {errors.map(({ field, message }, index) => (
        <Callout key={index} tone="danger">
          {field && <code className={styles.field}>{field}</code>}
          <Message text={message} />
        </Callout>
      ))}
      <Warnings warnings={warnings} />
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
        </>
      )}
    </>
  );
}
