import {
  ArrowRightLeft,
  Bell,
  Box,
  Braces,
  Copy,
  FilePen,
  FilePlus,
  FileSearch,
  FolderInput,
  FolderSearch,
  Hourglass,
  OctagonX,
  Repeat,
  Split,
  Table2,
  TextCursorInput,
  Trash2,
  Webhook,
  type LucideIcon,
} from "lucide-react";

const ICONS: Partial<Record<string, LucideIcon>> = {
  copy: Copy,
  move: FolderInput,
  rename: TextCursorInput,
  find: FolderSearch,
  delete: Trash2,
  webhook: Webhook,
  if: Split,
  delay: Hourglass,
  create: FilePlus,
  write: FilePen,
  inspect: FileSearch,
  read: Table2,
  convert: ArrowRightLeft,
  transform: Braces,
  notify: Bell,
  for_each: Repeat,
  fail: OctagonX,
};

/** How a type of step is shown. One that is not listed here still gets an icon and a name. */
export function stepKind(type: string): { icon: LucideIcon; label: string } {
  return {
    icon: ICONS[type] ?? Box,
    label: type.charAt(0).toUpperCase() + type.slice(1).replaceAll("_", " "),
  };
}
