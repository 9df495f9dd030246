import { BookOpen } from "lucide-react";
import type { ReactElement } from "react";
import { RECIPES, useNavigate } from "../../../app/route";
import { Button } from "../../../components/Button";
import styles from "../Builder.module.css";

/** For a new automation in which nothing has been done yet. */
export function RecipeOffer(): ReactElement {
  const navigate = useNavigate();
  return (
    <div className={styles.banner} data-tone="accent">
      <BookOpen />
      <p>A recipe may do most of it already.</p>
      <Button onClick={() => navigate(RECIPES)}>Start from a recipe</Button>
    </div>
  );
}
