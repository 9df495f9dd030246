import { Component, type ReactNode } from "react";
import { Callout } from "../../../components/Callout";

/** YAML can give a field a shape that no control can show. That must not take the window down. */
export class FormBoundary extends Component<{ children: ReactNode }, { failed: boolean }> {
  override state = { failed: false };

  static getDerivedStateFromError(): { failed: boolean } {
    return { failed: true };
  }

  override render(): ReactNode {
    if (!this.state.failed) return this.props.children;
    return (
      <Callout tone="warning">This cannot be shown as a form. Mend it in the YAML tab.</Callout>
    );
  }
}
