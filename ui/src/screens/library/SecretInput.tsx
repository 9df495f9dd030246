import { X } from "lucide-react";
import { useState, type ReactElement } from "react";
import { Button } from "../../components/Button";
import { FileButton } from "../../components/FileButton";
import { FieldError, Input, Row, type Control } from "../../components/Form";
import { counted } from "../../lib/text";

/** Far more than any key, and little enough to read into the window. */
const LARGEST_FILE = 1_000_000;

type Props = Control & {
  value: string;
  placeholder?: string;
  /** Offers to read the value from a file. */
  fromFile?: boolean;
  onChange: (value: string) => void;
};

/** Takes a password or a key, typed, pasted or from a file, without ever showing it. */
export function SecretInput({ value, fromFile, onChange, ...rest }: Props): ReactElement {
  const [problem, setProblem] = useState<string>();
  // An input would drop the line breaks of a key, so such a value is held beside it.
  const held = value.includes("\n");

  function change(text: string): void {
    setProblem(undefined);
    onChange(text);
  }

  function read(file: File): void {
    const refuse = (why: string): void => setProblem(`“${file.name}” ${why}.`);
    if (file.size > LARGEST_FILE) refuse("is too large to be a key");
    else file.text().then((text) => change(trimmed(text)), () => refuse("could not be read"));
  }

  return (
    <>
      <Row>
        <Input
          {...rest}
          type={held ? "text" : "password"}
          readOnly={held}
          value={held ? `${counted(value.split("\n").length, "line")}, hidden` : value}
          onChange={change}
          onPaste={(event) => {
            const text = trimmed(event.clipboardData.getData("text"));
            if (!text.includes("\n")) return;
            event.preventDefault();
            change(text);
          }}
        />
        {held && <Button icon={X} aria-label="Clear" title="Clear" onClick={() => change("")} />}
        {fromFile && <FileButton onChoose={read} />}
      </Row>
      <FieldError error={problem} />
    </>
  );
}

/** The line break that ends a file is no part of the secret in it. */
function trimmed(text: string): string {
  return text.replace(/[\r\n]+$/, "");
}
