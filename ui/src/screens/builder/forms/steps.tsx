import type { Step } from "../../../api/generated";
import { CommandForm } from "../code/CommandForm";
import { ScriptForm } from "../code/ScriptForm";
import { ConvertForm } from "../convert/ConvertForm";
import { Reading } from "../reading/Reading";
import { SEND_STEPS } from "../send/sendSteps";
import { Choice, Duration, Hint, More, Template, Text, Toggle } from "./fields";
import { FILE_STEPS, source } from "./fileSteps";
import { PACK_STEPS } from "./packSteps";
import type { Entries, Entry } from "./stepEntry";

/** Every type of step, in the palette's order. A new type needs only an entry here. */
export const STEPS: Entries<Step["type"]> = {
  ...FILE_STEPS,
  ...PACK_STEPS,
  read: {
    group: "Data",
    about: "Load a file’s records for later steps",
    blank: {},
    form: (
      <>
        {source}
        <Reading handing="whole" />
        <Hint>
          The steps after it see the records as <code>data.content</code>.
        </Hint>
      </>
    ),
  },
  convert: {
    group: "Data",
    about: "Make CSV, Excel, JSON or XML",
    blank: { to: "" },
    form: <ConvertForm />,
  },
  inspect: {
    group: "Data",
    about: "Get a file’s size, type or hash",
    blank: {},
    form: (
      <>
        {source}
        <Choice name="hash" label="Hash" options={{ "": "None", sha256: "SHA-256", md5: "MD5" }} />
      </>
    ),
  },
  transform: {
    group: "Data",
    about: "Reshape the data for later steps",
    blank: { expression: "data" },
    form: <Template name="expression" label="New data" kind="expression" multiline required />,
  },
  ...SEND_STEPS,
  if: {
    group: "Flow",
    about: "Branch on a condition",
    blank: { condition: "" },
    form: (
      <>
        <Template name="condition" label="Condition" kind="expression" multiline required />
        <Hint>
          Such as <code>data.status = "paid"</code> or <code>$number(data.total) &gt; 100</code>.
        </Hint>
      </>
    ),
  },
  for_each: {
    group: "Flow",
    about: "Loop over the items of a list",
    blank: { items: "" },
    form: (
      <>
        <Template
          name="items"
          label="Items"
          kind="expression"
          placeholder="data.content"
          required
        />
        <Hint>
          The steps inside see each item as <code>data</code>.
        </Hint>
      </>
    ),
  },
  delay: {
    group: "Flow",
    about: "Wait for up to 7 days",
    blank: { for: "5m" },
    form: <Duration name="for" label="Wait for" unset="5m" />,
  },
  fail: {
    group: "Flow",
    about: "Stop with an error",
    blank: {},
    form: <Template name="message" label="Message" multiline />,
  },
  script: { group: "Code", about: "Run JavaScript", blank: { code: "" }, form: <ScriptForm /> },
  command: {
    group: "Code",
    about: "Run a program on this computer",
    blank: { program: "" },
    form: <CommandForm />,
  },
};

export type StepType = keyof typeof STEPS;

/** Undefined for a type that YAML made up. */
export function entryOf(type: string): Omit<Entry, "blank"> | undefined {
  return Object.hasOwn(STEPS, type) ? STEPS[type as StepType] : undefined;
}

export function blankStep(type: StepType): Record<string, unknown> {
  return { type, ...STEPS[type].blank };
}

export function findSteps(search: string): StepType[] {
  const wanted = search.trim().toLowerCase();
  const types = Object.keys(STEPS) as StepType[];
  const named = types.filter((type) => type.replace("_", " ").includes(wanted));
  const described = types.filter((type) => STEPS[type].about.toLowerCase().includes(wanted));
  return [...new Set([...named, ...described])];
}

export const COMMON_FIELDS = (
  <More title="Step options" names={["name", "id", "enabled", "allow_failure"]}>
    <Text name="name" label="Label" placeholder="Shown on the card and in History" />
    <Text name="id" label="Id, for using its result" code required />
    <Toggle name="enabled" label="Run this step" unset />
    <Toggle name="allow_failure" label="Go on if it fails" />
  </More>
);
