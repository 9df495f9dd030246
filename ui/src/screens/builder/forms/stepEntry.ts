import type { ReactNode } from "react";
import type { Step } from "../../../api/generated";

export const GROUPS = ["Files", "Data", "Send", "Flow", "Code"] as const;
export type Group = (typeof GROUPS)[number];

export type Entry<Type extends Step["type"] = Step["type"]> = {
  group: Group;
  /** What it does. The palette's search looks here too. */
  about: string;
  /** The fields that a new one starts with. Every read option has a default, whatever its type says. */
  blank: Type extends "read" ? object : Omit<Extract<Step, { type: Type }>, "type">;
  form: ReactNode;
  /** It can be sent as a test. */
  sends?: boolean;
};

export type Entries<Types extends Step["type"]> = { [Type in Types]: Entry<Type> };
