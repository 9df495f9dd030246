import { RotateCw, TriangleAlert } from "lucide-react";
import { Component, type ReactNode } from "react";
import { Button } from "../components/Button";
import { Screen } from "../components/Screen";
import { Notice } from "../components/States";

type State = { reason: string | null };

/** Keeps a fault in one screen from blanking the whole window. */
export class CrashGuard extends Component<{ children: ReactNode }, State> {
  override state: State = { reason: null };

  static getDerivedStateFromError(error: unknown): State {
    return { reason: String(error) };
  }

  override render(): ReactNode {
    if (this.state.reason === null) return this.props.children;
    const reload = (
      <Button icon={RotateCw} onClick={() => location.reload()}>
        Reload the window
      </Button>
    );
    return (
      <Screen title="Filewright">
        <Notice icon={TriangleAlert} tone="danger" title="This screen has failed" action={reload}>
          Your automations are not affected. <code>{this.state.reason}</code>
        </Notice>
      </Screen>
    );
  }
}
