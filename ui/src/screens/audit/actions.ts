import {
  CircleCheck,
  CircleDot,
  CircleSlash,
  CircleStop,
  CircleX,
  DatabaseBackup,
  FileCode,
  FileKey,
  KeyRound,
  MailCheck,
  MailX,
  Pause,
  Pencil,
  Play,
  Plus,
  Power,
  RotateCw,
  Server,
  Settings,
  ShieldCheck,
  Trash2,
  TriangleAlert,
  type LucideIcon,
} from "lucide-react";
import type { AuditEntry } from "../../api/generated";
import { describeSettings } from "../settings/words";

// The search looks in the engine's names, so each label keeps their words where it can.
const ACTIONS: Partial<Record<string, [string, LucideIcon]>> = {
  "automation.created": ["Automation created", Plus],
  "automation.updated": ["Automation updated", Pencil],
  "automation.removed": ["Automation removed", Trash2],
  "automation.paused": ["Paused", Pause],
  "automation.auto-paused": ["Paused after failures", Pause],
  "automation.resumed": ["Resumed", Power],
  "automation.signing-secret.rotated": ["Signing secret rotated", KeyRound],
  "automation.token.rotated": ["HTTP token rotated", KeyRound],
  "automation.execution.manual-run": ["Manual run", Play],
  "automation.execution.rerun": ["Rerun", RotateCw],
  "automation.execution.halt": ["Asked to halt", CircleStop],
  "automation.execution.halted": ["Run halted", CircleStop],
  "automation.execution.succeeded": ["Run succeeded", CircleCheck],
  "automation.execution.failed": ["Run failed", CircleX],
  "automation.execution.skipped": ["Run skipped", CircleSlash],
  "automation.execution.missed": ["Run missed", CircleSlash],
  "automation.problem": ["Problem", TriangleAlert],
  "automation.problem.cleared": ["Problem cleared", CircleCheck],
  "automation.action.executed": ["Step executed", CircleDot],
  "location.saved": ["Location saved", Server],
  "location.trusted": ["Server key trusted", ShieldCheck],
  "location.removed": ["Location removed", Trash2],
  "secret.set": ["Secret set", KeyRound],
  "secret.removed": ["Secret removed", Trash2],
  "key.saved": ["Key saved", FileKey],
  "key.removed": ["Key removed", Trash2],
  "script.saved": ["Script saved", FileCode],
  "script.removed": ["Script removed", Trash2],
  "alert.sent": ["Alert sent", MailCheck],
  "alert.failed": ["Alert failed", MailX],
  "backup.made": ["Backup made", DatabaseBackup],
  "backup.restored": ["Backup restored", DatabaseBackup],
  "settings.updated": ["Settings updated", Settings],
};

type Described = { label: string; icon: LucideIcon; subject: string; detail: string };

export function describeEntry({ action, subject, detail }: AuditEntry): Described {
  const [label, icon] = ACTIONS[action] ?? [action, CircleDot];
  // The subject of a change of settings is the settings themselves, as JSON.
  return action === "settings.updated"
    ? { label, icon, subject: "Settings", detail: describeSettings(subject) }
    : { label, icon, subject, detail };
}
