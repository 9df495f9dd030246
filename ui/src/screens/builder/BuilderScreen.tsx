import { useQuery } from "@tanstack/react-query";
import { useId, type ReactElement } from "react";
import type { BuilderRoute } from "../../app/route";
import { Screen } from "../../components/Screen";
import { Pending } from "../../components/States";
import { Builder } from "./Builder";
import { open } from "./draft/keeping";

/** Loads an automation, with any unsaved work on it, and opens it in the builder. */
export function BuilderScreen(props: Omit<BuilderRoute, "screen">): ReactElement {
  const { automation, draft, run, tab } = props;
  const opened = useQuery({
    queryKey: ["builder", useId(), automation, draft],
    queryFn: () => open(automation, draft),
    // From here on the draft is the builder's: it must not be fetched or copied again.
    staleTime: "static",
    structuralSharing: false,
  });
  if (opened.isSuccess) {
    return <Builder key={opened.data.key} opened={opened.data} run={run} firstTab={tab} />;
  }
  return (
    <Screen title={automation ?? "New automation"}>
      <Pending query={opened} what="the automation" />
    </Screen>
  );
}
