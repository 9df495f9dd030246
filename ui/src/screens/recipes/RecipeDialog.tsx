import { useMutation } from "@tanstack/react-query";
import { useState, type ReactElement } from "react";
import { call } from "../../api/call";
import type { LocationSummary, Recipe } from "../../api/generated";
import { builderOf, useNavigate } from "../../app/route";
import { Button } from "../../components/Button";
import { Dialog } from "../../components/Dialog";
import { Stack } from "../../components/Form";
import { newDraftKey } from "../automations/drafts";
import { withField } from "../builder/draft/tree";
import { QuestionField } from "./QuestionField";
import { questionsOf, withAnswers, type Answers } from "./questions";
import { RoleField } from "./RoleField";
import { suggestLocations } from "./roles";
import { useFolder } from "./useFolder";

type Props = { recipe: Recipe; own: LocationSummary[]; onClose: () => void };

/** Asks for what a recipe cannot know, and opens the result as a draft. */
export function RecipeDialog({ recipe, own, onClose }: Props): ReactElement {
  const navigate = useNavigate();
  const [locations, setLocations] = useState(() => suggestLocations(recipe.locations, own));
  const [given, setGiven] = useState<Answers>({});
  const roles = Object.entries(recipe.locations);
  const isPlaced = roles.every(([role]) => role in locations);
  const questions = questionsOf(recipe.automation);
  const source = questions.find(({ kind }) => kind === "folder");
  const suggested = useFolder(recipe.automation, source, locations);
  const answers = source ? { [source.id]: suggested.folder, ...given } : given;
  const isSuggested = source !== undefined && !(source.id in given);

  const start = useMutation({
    mutationFn: async () => {
      const automation = await call("use_recipe", { name: recipe.name, locations });
      const key = newDraftKey();
      await call("keep_draft", { key, draft: withAnswers(automation, answers) });
      return key;
    },
    onSuccess: (draft) => navigate({ ...builderOf(null), draft }),
  });

  function place(role: string, name: string): void {
    setLocations({ ...locations, [role]: name });
    // A folder that was chosen in the last location is not in this one.
    if (source?.example.startsWith(`${role}:`)) setGiven(withField(given, source.id, undefined));
  }

  const busy = start.isPending || (isSuggested && suggested.isLooking);
  return (
    <Dialog
      title={recipe.automation.name}
      description={recipe.automation.description}
      error={start.error}
      onSubmit={() => start.mutate()}
      onClose={onClose}
      buttons={
        <>
          <Button onClick={onClose}>Cancel</Button>
          <Button type="submit" variant="primary" busy={busy} disabled={!isPlaced}>
            Open in the builder
          </Button>
        </>
      }
    >
      <Stack>
        {roles.map(([role, { type }]) => (
          <RoleField
            key={role}
            {...{ role, type, own }}
            value={locations[role] ?? ""}
            onChange={(name) => place(role, name)}
          />
        ))}
        {isPlaced &&
          questions.map((question) => (
            <QuestionField
              key={question.id}
              question={question}
              hint={question === source && isSuggested ? suggested.hint : undefined}
              value={answers[question.id] ?? ""}
              onChange={(text) => setGiven({ ...given, [question.id]: text })}
            />
          ))}
        <p className="caption">
          You can change all of it in the builder. Nothing runs until you save.
        </p>
      </Stack>
    </Dialog>
  );
}
