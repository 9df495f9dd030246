import { counted } from "../../lib/text";
import { cellsOf } from "./record";

/** A result in words, and what it lists or printed. */
export type Told = { words: string; more?: string };

type Unpacked = { path: string; skipped: boolean };

/** Undefined for a result that is best shown as it came, such as one that was cut short. */
export function tell(type: string, result: string): Told | undefined {
  const cells = cellsOf(result);
  switch (type) {
    case "notify":
    case "slack":
    case "teams":
    case "telegram":
      return cells.has("text") ? { words: `“${cells.get("text")}”` } : undefined;
    case "email":
      if (!cells.has("subject")) return undefined;
      return { words: `Sent “${cells.get("subject")}” to ${cells.get("to")}.` };
    case "unzip": {
      const files = JSON.parse(cells.get("files") ?? "null") as Unpacked[] | null;
      if (!files) return undefined;
      const skipped = files.filter((file) => file.skipped).length;
      const but = skipped > 0 ? `, and skipped ${skipped}` : "";
      return {
        words: `Unpacked ${counted(files.length - skipped, "file")}${but}`,
        more: files.map(({ path }) => path).join("\n"),
      };
    }
    case "command": {
      if (!cells.has("stderr")) return undefined;
      const more = [cells.get("stdout"), cells.get("stderr")].filter(Boolean).join("\n");
      return more ? { words: "What it printed", more } : { words: "It printed nothing." };
    }
    default:
      return undefined;
  }
}
