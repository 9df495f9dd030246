import { useQuery } from "@tanstack/react-query";
import { call } from "../../api/call";
import type { Automation, Failure } from "../../api/generated";
import type { Question } from "./questions";

export type Suggestion = { folder: string; hint?: string; isLooking?: boolean };

/** The recipe's own folder in the chosen location if it is there, and otherwise what to do. */
export function useFolder(
  { steps }: Automation,
  question: Question | undefined,
  locations: Partial<Record<string, string>>,
): Suggestion {
  const [role = "", path = ""] = question?.example.split(":") ?? [];
  const location = locations[role];
  const folder = location ? `${location}:${path}` : "";
  const listing = useQuery({
    queryKey: ["browse", { path: folder }],
    queryFn: () => call("browse", { path: folder }),
    enabled: folder !== "",
  });
  if (!listing.error) return { folder, isLooking: listing.isLoading };
  if ((listing.error.cause as Partial<Failure>).code !== "missing") {
    const hint = `“${location}” could not be listed. Check that this folder is there.`;
    return { folder, hint };
  }
  const lack = `“${location}” has no folder ${path}`;
  // A recipe that deletes files or posts them away never gets a wider folder unasked.
  return steps.every(({ type }) => type === "move" || type === "copy")
    ? { folder: `${location}:/`, hint: `${lack}, so this is its top folder. Browse to change it.` }
    : { folder: "", hint: `${lack}. Browse to choose one.` };
}
