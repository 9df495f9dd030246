/** The fields that the steps which send have in common. */

import { Count, Template, Toggle } from "../forms/fields";

export const localNetwork = <Toggle name="local_network" label="Allow the local network" />;
export const retries = <Count name="retries" label="Retries" placeholder="3" />;
export const message = (
  <Template name="text" label="Message" placeholder="What has happened" multiline />
);
