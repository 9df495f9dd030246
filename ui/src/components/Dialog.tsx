import { useId, type ReactElement, type ReactNode } from "react";
import { createPortal } from "react-dom";
import { Button } from "./Button";
import { Callout } from "./Callout";
import styles from "./Dialog.module.css";
import { Message } from "./Message";
import { useModal } from "./useModal";

type Props = {
  title: string;
  description: ReactNode;
  /** For a long form with a preview beside it. */
  wide?: boolean;
  /** Takes most of the window, for one child that scrolls its own parts. */
  fills?: boolean;
  error?: Error | null;
  /** The footer. A button of type `submit` calls `onSubmit`. */
  buttons: ReactNode;
  onSubmit: () => void;
  onClose: () => void;
  children?: ReactNode;
};

/**
 * A modal form, open for as long as it is mounted. Focus starts on `data-autofocus`, else on the
 * first control. It is a native dialog because Radix's injects a style tag, which the CSP refuses.
 */
export function Dialog(props: Props): ReactElement {
  const { title, description, wide, fills, error, buttons, onSubmit, onClose, children } = props;
  const element = useModal();
  const id = useId();

  // Inside a list row, it would stop being modal whenever the row is moved.
  return createPortal(
    <dialog
      ref={element}
      className={styles.dialog}
      data-wide={wide}
      data-fills={fills}
      aria-labelledby={`${id}-title`}
      aria-describedby={`${id}-description`}
      onCancel={(event) => {
        // A file picker that is dismissed sends this event too.
        if (event.target === event.currentTarget) onClose();
      }}
    >
      <form
        onSubmit={(event) => {
          event.preventDefault();
          // React would pass it on through the portal, to a form that opened this one.
          event.stopPropagation();
          onSubmit();
        }}
      >
        <div className={styles.body}>
          <div className={styles.heading}>
            <h2 id={`${id}-title`}>{title}</h2>
            <p id={`${id}-description`} className="muted">
              {description}
            </p>
          </div>
          {children}
          {error && (
            <Callout tone="danger" role="alert">
              <Message text={error.message} />
            </Callout>
          )}
        </div>
        <div className={styles.buttons}>{buttons}</div>
      </form>
    </dialog>,
    document.body,
  );
}

type SubmitProps = { verb: string; busy: boolean; onCancel: () => void };

/** The footer of a dialog that saves something. */
export function SubmitButtons({ verb, busy, onCancel }: SubmitProps): ReactElement {
  return (
    <>
      <Button onClick={onCancel}>Cancel</Button>
      <Button type="submit" variant="primary" busy={busy}>
        {verb}
      </Button>
    </>
  );
}
