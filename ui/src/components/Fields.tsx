import { Search } from "lucide-react";
import { useEffect, useRef, type ReactElement } from "react";
import styles from "./Fields.module.css";

const TAKES_KEYS = "input, textarea, [contenteditable], dialog";

type Props = { label: string; value: string; onChange: (value: string) => void };

export function PathField(props: Props & { placeholder: string }): ReactElement {
  const { label, value, placeholder, onChange } = props;
  return (
    <label className={styles.path}>
      {label}
      <input
        className={styles.input}
        value={value}
        placeholder={placeholder}
        spellCheck={false}
        autoCapitalize="off"
        onChange={(event) => onChange(event.target.value)}
      />
    </label>
  );
}

/** A screen's search box. `/` jumps to it and Escape clears it. */
export function SearchField(props: Props & { placeholder?: string }): ReactElement {
  const { label, value, onChange, placeholder = "Search" } = props;
  const input = useRef<HTMLInputElement>(null);

  useEffect(() => {
    function focusOnSlash(event: KeyboardEvent): void {
      const typing = event.target instanceof Element && event.target.closest(TAKES_KEYS);
      if (event.key !== "/" || typing) return;
      event.preventDefault();
      input.current?.focus();
    }
    document.addEventListener("keydown", focusOnSlash);
    return () => document.removeEventListener("keydown", focusOnSlash);
  }, []);

  return (
    <div className={styles.search}>
      <Search />
      <input
        ref={input}
        className={styles.input}
        role="searchbox"
        aria-label={label}
        aria-keyshortcuts="/"
        placeholder={placeholder}
        value={value}
        spellCheck={false}
        onChange={(event) => onChange(event.target.value)}
        onKeyDown={(event) => {
          if (event.key === "Escape") onChange("");
        }}
      />
      <kbd aria-hidden>/</kbd>
    </div>
  );
}
