import type { Failure } from "./generated";

/** A refusal, and the field that it is about. */
export type Fault = Pick<Failure, "field" | "message">;

export function faultOf({ message, cause }: Error): Fault {
  return { message, field: (cause as Partial<Failure> | undefined)?.field ?? null };
}

/** The faults at or below `parent`, named from there: `trigger.cron` becomes `cron`. */
export function faultsBelow(faults: Fault[], parent: string): Fault[] {
  return faults.flatMap(({ field, message }): Fault[] => {
    if (field === parent) return [{ field: null, message }];
    const below = field?.startsWith(`${parent}.`) === true || field?.startsWith(`${parent}[`);
    return field && below
      ? [{ field: field.slice(parent.length).replace(/^\./, ""), message }]
      : [];
  });
}

/** The first message about `field` or a part of it. */
export function messageAt(faults: Fault[], field: string): string | undefined {
  return faultsBelow(faults, field)[0]?.message;
}

/** The first message about none of `fields`, which a form must show somewhere else. */
export function messageOutside(faults: Fault[], fields: string[]): string | undefined {
  return faults.find((fault) => fields.every((field) => !messageAt([fault], field)))?.message;
}
