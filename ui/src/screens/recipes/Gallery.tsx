import { ChevronRight } from "lucide-react";
import { lazy, Suspense, useState, type ReactElement } from "react";
import type { Recipe } from "../../api/generated";
import { useLive, useSnapshot } from "../../api/hooks";
import { Pending } from "../../components/States";
import { stepKind } from "../history/stepKinds";
import styles from "./Gallery.module.css";

// Its forms are not needed at start-up.
const RecipeDialog = lazy(async () => ({
  default: (await import("./RecipeDialog")).RecipeDialog,
}));

export function Gallery(): ReactElement {
  const recipes = useSnapshot("list_recipes", {});
  const locations = useLive("list_locations", {});
  const [chosen, setChosen] = useState<Recipe>();
  if (!recipes.data) return <Pending query={recipes} what="the recipes" />;
  if (!locations.data) return <Pending query={locations} what="your locations" />;
  return (
    <>
      <ul className={styles.gallery} aria-label="Recipes">
        {recipes.data.map((recipe) => (
          <RecipeCard key={recipe.name} recipe={recipe} onChoose={() => setChosen(recipe)} />
        ))}
      </ul>
      <Suspense>
        {chosen && (
          <RecipeDialog recipe={chosen} own={locations.data} onClose={() => setChosen(undefined)} />
        )}
      </Suspense>
    </>
  );
}

function RecipeCard({ recipe, onChoose }: { recipe: Recipe; onChoose: () => void }): ReactElement {
  const { name, description, steps } = recipe.automation;
  const flow = steps.flatMap((step) => [step, ...(step.type === "find" ? (step.steps ?? []) : [])]);
  return (
    <li>
      <button type="button" onClick={onChoose}>
        <strong>{name}</strong>
        <span className="caption">{description}</span>
        <span className={styles.steps} aria-hidden>
          {flow.map(({ type }, index) => {
            const { icon: Icon, label } = stepKind(type);
            return (
              <span key={index} title={label}>
                {index > 0 && <ChevronRight className={styles.then} />}
                <Icon />
              </span>
            );
          })}
        </span>
      </button>
    </li>
  );
}
