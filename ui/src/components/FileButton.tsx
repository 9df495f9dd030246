import { FileKey, Upload } from "lucide-react";
import { useRef, type ReactElement } from "react";
import { Button } from "./Button";

type Props = { multiple?: boolean; onChoose: (file: File) => void };

/** Asks for a file of this computer, or for several, which it hands on one by one. */
export function FileButton({ multiple, onChoose }: Props): ReactElement {
  const picker = useRef<HTMLInputElement>(null);
  return (
    <>
      <Button icon={multiple ? Upload : FileKey} onClick={() => picker.current?.click()}>
        {multiple ? "Choose files…" : "Choose file…"}
      </Button>
      <input
        ref={picker}
        type="file"
        multiple={multiple}
        hidden
        onChange={({ target }) => {
          for (const file of target.files ?? []) onChoose(file);
          // So that the same file can be chosen again.
          target.value = "";
        }}
      />
    </>
  );
}
