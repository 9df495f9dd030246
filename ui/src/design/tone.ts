/** The values of `data-tone` in tokens.css. */
export type Tone = "neutral" | "accent" | "success" | "warning" | "danger";
