import type { LucideIcon } from "lucide-react";

export type Command = {
  /** What is done, such as "Go to". */
  verb?: string;
  subject: string;
  icon: LucideIcon;
  /** Left out until something is typed, so that the first list stays short. */
  onlySearched?: boolean;
  run: () => void;
};

const MOST_SHOWN = 50;

/** Those that hold every word typed. Subjects that start with the text come first. */
export function search<C extends Omit<Command, "icon" | "run">>(commands: C[], typed: string): C[] {
  const text = typed.trim().toLowerCase();
  const words = text.split(/\s+/);
  const matches = ({ verb = "", subject, onlySearched }: C): boolean =>
    text === ""
      ? !onlySearched
      : words.every((word) => `${verb} ${subject}`.toLowerCase().includes(word));
  const rank = ({ verb = "", subject }: C): number =>
    [subject, `${verb} ${subject}`].some((name) => name.toLowerCase().startsWith(text)) ? 0 : 1;
  return commands
    .filter(matches)
    .sort((a, b) => rank(a) - rank(b))
    .slice(0, MOST_SHOWN);
}
