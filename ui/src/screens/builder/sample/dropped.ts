import { useEffect, useEffectEvent } from "react";
import type { SampleFile } from "../../../api/generated";
import { toastFailure } from "../../../components/toasts";
import { base64Of } from "../../../lib/base64";
import { formatSize } from "../../../lib/text";

/** A dropped file travels to the core as text, with every call that uses it. */
const MOST_BYTES = 20_000_000;

/** Reads a file of the desktop and hands it on as a sample. */
export function takeFile(file: File | undefined, onRead: (sample: SampleFile) => void): void {
  if (!file) return;
  if (file.size > MOST_BYTES) {
    const most = formatSize(MOST_BYTES);
    toastFailure({
      message: `A sample from this computer can be ${most} at most. Choose a smaller one.`,
    });
    return;
  }
  base64Of(file).then(
    (base64) => onRead({ kind: "dropped", name: file.name, base64 }),
    () => toastFailure({ message: `Could not read “${file.name}”.` }),
  );
}

/** Takes a file that is dropped anywhere on the window. */
export function useDroppedFile(onRead: (sample: SampleFile) => void): void {
  const take = useEffectEvent((file?: File) => takeFile(file, onRead));
  useEffect(() => {
    function accept(event: DragEvent): void {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      if (event.type === "drop") take(event.dataTransfer.files[0]);
    }
    const listening = new AbortController();
    document.addEventListener("dragover", accept, { signal: listening.signal });
    document.addEventListener("drop", accept, { signal: listening.signal });
    return () => listening.abort();
  }, []);
}
