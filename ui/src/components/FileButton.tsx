import { FileKey } from "lucide-react";
import { useRef, type ReactElement } from "react";
import { Button } from "./Button";

/** Asks for a file of this computer. */
export function FileButton({ onChoose }: { onChoose: (file: File) => void }): ReactElement {
  const picker = useRef<HTMLInputElement>(null);
  return (
    <>
      <Button icon={FileKey} onClick={() => picker.current?.click()}>
        Choose file…
      </Button>
      <input
        ref={picker}
        type="file"
        hidden
        onChange={({ target }) => {
          if (target.files?.[0]) onChoose(target.files[0]);
          // So that the same file can be chosen again.
          target.value = "";
        }}
      />
    </>
  );
}
