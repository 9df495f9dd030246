import type { SampleFile } from "../../../api/generated";
import { toastFailure } from "../../../components/toasts";
import { useDrop } from "../../../components/useDrop";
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
  useDrop(([file]) => takeFile(file, onRead));
}
