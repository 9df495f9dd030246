export const TABS = { flow: "Flow", files: "Files", runs: "Runs", yaml: "YAML" };

export type Tab = keyof typeof TABS;
