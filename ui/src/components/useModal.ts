import { useLayoutEffect, useRef, type RefObject } from "react";

/** Keeps a `<dialog>` open and modal for as long as it is mounted. */
export function useModal(): RefObject<HTMLDialogElement | null> {
  const element = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const dialog = element.current;
    dialog?.showModal();
    dialog?.querySelector<HTMLElement>("[data-autofocus]")?.focus();
    // Closing before removal hands the focus back to whatever opened it.
    return () => dialog?.close();
  }, []);
  return element;
}
