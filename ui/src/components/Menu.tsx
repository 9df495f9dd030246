import * as Dropdown from "@radix-ui/react-dropdown-menu";
import { Check, type LucideIcon } from "lucide-react";
import { useRef, type ReactElement, type ReactNode } from "react";
import styles from "./Menu.module.css";

type FrameProps = {
  /** The button that opens the menu. */
  trigger: ReactElement;
  onClosed?: () => void;
  children: ReactNode;
};

function Frame({ trigger, onClosed, children }: FrameProps): ReactElement {
  // A modal menu locks scrolling with a style tag, which the CSP refuses.
  return (
    <Dropdown.Root modal={false}>
      <Dropdown.Trigger asChild>{trigger}</Dropdown.Trigger>
      <Dropdown.Content
        className={styles.menu}
        align="end"
        sideOffset={4}
        collisionPadding={8}
        onCloseAutoFocus={onClosed}
      >
        {children}
      </Dropdown.Content>
    </Dropdown.Root>
  );
}

export type MenuAction = { label: string; icon: LucideIcon; danger?: boolean; run: () => void };

type ActionMenuProps = { trigger: ReactElement; actions: MenuAction[] };

export function ActionMenu({ trigger, actions }: ActionMenuProps): ReactElement {
  const chosen = useRef<MenuAction>(null);

  // Act once focus is back on the trigger, so that a dialog returns it there.
  function runChosen(): void {
    if (chosen.current) queueMicrotask(chosen.current.run);
    chosen.current = null;
  }

  return (
    <Frame trigger={trigger} onClosed={runChosen}>
      {actions.map((action) => (
        <Dropdown.Item
          key={action.label}
          className={styles.item}
          data-danger={action.danger}
          onSelect={() => (chosen.current = action)}
        >
          <action.icon />
          {action.label}
        </Dropdown.Item>
      ))}
    </Frame>
  );
}

type ChoiceMenuProps = {
  trigger: ReactElement;
  choices: { value: string; label: string }[];
  value: string;
  onChange: (value: string) => void;
};

export function ChoiceMenu({ trigger, choices, value, onChange }: ChoiceMenuProps): ReactElement {
  return (
    <Frame trigger={trigger}>
      <Dropdown.RadioGroup value={value} onValueChange={onChange}>
        {choices.map((choice) => (
          <Dropdown.RadioItem key={choice.value} className={styles.item} value={choice.value}>
            <span className="truncate">{choice.label}</span>
            <Dropdown.ItemIndicator className={styles.check}>
              <Check />
            </Dropdown.ItemIndicator>
          </Dropdown.RadioItem>
        ))}
      </Dropdown.RadioGroup>
    </Frame>
  );
}
