import { EditorView } from "@codemirror/view";

// CodeMirror writes a style tag, which the CSP refuses without a nonce. Tauri makes a new
// one for each load and puts it on the style tags of index.html.
const nonce = document.querySelector<HTMLStyleElement>("style#nonce")?.nonce ?? "";

export const theme = [
  EditorView.cspNonce.of(nonce),
  EditorView.theme({
    "&": { flex: 1, minWidth: 0, maxHeight: "var(--editor-height, 240px)" },
    "&.cm-focused": { outline: "none" },
    ".cm-scroller": { font: "inherit", fontVariantLigatures: "none", flex: 1 },
    ".cm-content": { padding: "3px 0", caretColor: "var(--text)" },
    ".cm-line": { padding: "0 var(--space-2)" },
    ".cm-placeholder": { color: "var(--text-muted)" },
    ".cm-code": { color: "var(--accent)" },
    ".cm-mistake, .cm-mistake .cm-code": { color: "var(--danger)" },
    ".cm-mistake": {
      background: "var(--danger-soft)",
      // WebKit draws a wavy underline too faintly at this size.
      borderBottom: "2px solid var(--danger)",
    },
    ".cm-tooltip.cm-tooltip-autocomplete": {
      padding: "var(--space-1)",
      border: "1px solid var(--border-strong)",
      borderRadius: "var(--radius-lg)",
      background: "var(--raised)",
      boxShadow: "var(--shadow-lg)",
      "& > ul": { width: "360px", maxHeight: "182px", fontFamily: "inherit" },
      "& > ul > li": {
        padding: "0 var(--space-2)",
        borderRadius: "var(--radius-md)",
        lineHeight: "var(--control-height)",
      },
      "& > ul > li[aria-selected]": { background: "var(--fill)", color: "inherit" },
    },
    ".cm-completionMatchedText": { color: "var(--accent)", textDecoration: "none" },
    ".cm-completionDetail": {
      marginLeft: "var(--space-3)",
      color: "var(--text-muted)",
      font: "var(--text-sm) var(--font-sans)",
    },
  }),
];
