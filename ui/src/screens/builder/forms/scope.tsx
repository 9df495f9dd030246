import { createContext, use, type ReactElement, type ReactNode } from "react";
import { faultsBelow, messageAt, type Fault } from "../../../api/faults";
import type { TemplateContext } from "../../../api/generated";
import { isFields } from "../draft/adopt";
import { withField, type Fields } from "../draft/tree";
import type { Source } from "../reading/useSource";

/** The object that a form edits. Fields find it here, so a form only has to name them. */
export type Scope = {
  values: Fields;
  /** Undefined leaves the field out. `part` names what in it is being typed. */
  set: (name: string, value: unknown, part?: string) => void;
  faults: Fault[];
  context: TemplateContext;
  /** For the fields of a `convert` step in which `data` is one record. */
  recordContext?: TemplateContext;
  source: Source;
};

export const ScopeContext = createContext<Scope | null>(null);

export function useScope(): Scope {
  const scope = use(ScopeContext);
  if (!scope) throw new Error("A field is outside any form.");
  return scope;
}

type Bound = { value: unknown; set: (value: unknown) => void; error?: string };

export function useField(name: string): Bound {
  const { values, set, faults } = useScope();
  return { value: values[name], set: (value) => set(name, value), error: messageAt(faults, name) };
}

type WithinProps = {
  name: string;
  /** The field without which the whole object is left out. */
  needs?: string;
  children: ReactNode;
};

/** Points the fields inside it at a nested object, such as `read`. */
export function Within({ name, needs, children }: WithinProps): ReactElement {
  const outer = useScope();
  const found = outer.values[name];
  const values = isFields(found) ? found : {};
  function set(inner: string, value: unknown): void {
    const gone = inner === needs && value === undefined;
    outer.set(name, gone ? undefined : withField(values, inner, value), inner);
  }
  const scope = { ...outer, values, set, faults: faultsBelow(outer.faults, name) };
  return <ScopeContext value={scope}>{children}</ScopeContext>;
}
