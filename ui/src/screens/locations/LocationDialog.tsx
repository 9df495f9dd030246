import { useState, type ReactElement } from "react";
import { useSnapshot } from "../../api/hooks";
import { Button } from "../../components/Button";
import { Dialog } from "../../components/Dialog";
import { Pending } from "../../components/States";
import { ConnectionTest } from "./ConnectionTest";
import type { Purpose } from "./kinds";
import { LocationForm, type Likeness } from "./LocationForm";

type Props = {
  /** The location to edit. Left out, a new one. */
  name?: string;
  /** Limits the types that a new one can have. */
  purpose?: Purpose;
  like?: Likeness;
  /** Called as the dialog ends, just before `onClose`, if the location was saved. */
  onSaved?: (name: string) => void;
  onClose: () => void;
  /** Opens on the test of `name`, from which the form can be reached. */
  testFirst?: boolean;
};

/** Saves a location, tests it, and has its fingerprint confirmed. */
export function LocationDialog(props: Props): ReactElement {
  const { name, purpose, like, onSaved, onClose, testFirst } = props;
  const [saved, setSaved] = useState<string>();
  const [testing, setTesting] = useState(testFirst);
  const current = saved ?? name;

  function finish(): void {
    if (saved !== undefined) onSaved?.(saved);
    onClose();
  }

  if (testing && current !== undefined) {
    return <ConnectionTest name={current} onEdit={() => setTesting(false)} onClose={finish} />;
  }
  return (
    <LoadedForm
      name={current}
      {...{ purpose, like }}
      onClose={finish}
      onSaved={(next) => {
        setSaved(next);
        setTesting(true);
      }}
    />
  );
}

type FormProps = Pick<Props, "name" | "purpose" | "like" | "onClose"> & {
  onSaved: (name: string) => void;
};

function LoadedForm({ name, purpose, like, onSaved, onClose }: FormProps): ReactElement | null {
  const locations = useSnapshot("list_locations", {});
  if (locations.isError) {
    const close = <Button type="submit">Close</Button>;
    return (
      <Dialog title="Location" description="" buttons={close} onSubmit={onClose} onClose={onClose}>
        <Pending query={locations} what="your locations" />
      </Dialog>
    );
  }
  // The form keeps what it starts with, so that must not be an earlier answer.
  if (!locations.data || !locations.isFetchedAfterMount) return null;
  return (
    <LocationForm
      editing={locations.data.find((each) => each.name === name)}
      {...{ purpose, like }}
      taken={locations.data.map((each) => each.name)}
      onSaved={onSaved}
      onClose={onClose}
    />
  );
}
