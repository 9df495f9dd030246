import { Plus } from "lucide-react";
import type { ReactElement } from "react";
import { builderOf, useNavigate } from "../../app/route";
import { Button } from "../../components/Button";
import { Screen } from "../../components/Screen";
import { Gallery } from "./Gallery";
import styles from "./Gallery.module.css";

export function RecipesScreen(): ReactElement {
  const navigate = useNavigate();
  const blank = (
    <Button icon={Plus} onClick={() => navigate(builderOf(null))}>
      Start from nothing
    </Button>
  );
  return (
    <Screen title="Recipes" tools={blank}>
      <div className={styles.page}>
        <p className="muted">Choose one, say where your files are, and make it your own.</p>
        <Gallery />
      </div>
    </Screen>
  );
}
