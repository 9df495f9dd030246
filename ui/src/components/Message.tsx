import type { ReactElement } from "react";

/** One of the engine's messages as a sentence, with what it `quotes` set as code. */
export function Message({ text }: { text: string }): ReactElement {
  const parts = (text.charAt(0).toUpperCase() + text.slice(1)).split("`");
  // A quoted name can hold backticks of its own, and then the pairs cannot be told apart.
  if (parts.length % 2 === 0 || text.includes("``")) return <span>{parts.join("`")}</span>;
  return (
    <span>{parts.map((part, index) => (index % 2 ? <code key={index}>{part}</code> : part))}</span>
  );
}
