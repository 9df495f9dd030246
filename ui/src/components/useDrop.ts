import { useEffect, useEffectEvent } from "react";

/** Takes the files that are dropped anywhere on the window. */
export function useDrop(onDrop: (files: File[]) => void): void {
  const take = useEffectEvent(onDrop);
  useEffect(() => {
    function accept(event: DragEvent): void {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      if (event.type === "drop") take([...event.dataTransfer.files]);
    }
    const listening = new AbortController();
    document.addEventListener("dragover", accept, { signal: listening.signal });
    document.addEventListener("drop", accept, { signal: listening.signal });
    return () => listening.abort();
  }, []);
}
