import type { ReactElement } from "react";
import { LocationDialog } from "./LocationDialog";

type Props = { name: string; onClose: () => void };

/** Tests a location, and offers what mends it: trusting its key, or editing it. */
export function ConnectionDialog({ name, onClose }: Props): ReactElement {
  return <LocationDialog name={name} testFirst onClose={onClose} />;
}
