import { KeyPicker } from "../../library/pickers";
import { Choice, Count, Hint, Picked, Rare, Toggle } from "./fields";
import { ifExists, source } from "./fileSteps";
import { Path } from "./Path";
import type { Entries } from "./stepEntry";

const PACKINGS = { "": "By its extension, else zip", zip: "Zip", gzip: "Gzip, for one file" };

export const PACK_STEPS: Entries<"zip" | "unzip" | "pgp_encrypt" | "pgp_decrypt"> = {
  zip: {
    group: "Files",
    about: "Pack a file or a folder as zip or gzip",
    blank: {},
    form: (
      <>
        {source}
        <Path name="to" label="To" placeholder="Beside it, with .zip or .gz" />
        <Choice name="format" label="Pack as" options={PACKINGS} />
        {ifExists}
      </>
    ),
  },
  unzip: {
    group: "Files",
    about: "Unpack a zip or gzip file",
    blank: {},
    form: (
      <>
        {source}
        <Path name="to" label="To" placeholder="Its path, without the extension" />
        <Hint>End with / for a folder. The archive stays.</Hint>
        {ifExists}
        <Rare title="Limits" names={["max_ratio"]}>
          <Count name="max_ratio" label="Times its size, at most" placeholder="200" />
          <Hint>An archive that unpacks to more than this, and to over 1 GB, is refused.</Hint>
        </Rare>
      </>
    ),
  },
  pgp_encrypt: {
    group: "Files",
    about: "Encrypt a file to a PGP key",
    blank: { key: "" },
    form: (
      <>
        <Picked name="key" label="Recipient’s key" Picker={KeyPicker} required />
        {source}
        <Path name="to" label="To" placeholder="Beside it, with .pgp" />
        <Hint>The unencrypted file stays.</Hint>
        {ifExists}
        <Rare title="Signing and form" names={["sign_with", "armor", "compress"]}>
          <Picked name="sign_with" label="Sign with your private key" Picker={KeyPicker} />
          <Toggle name="armor" label="Write it as text (ASCII armor)" unset />
          <Toggle name="compress" label="Compress it first" />
        </Rare>
      </>
    ),
  },
  pgp_decrypt: {
    group: "Files",
    about: "Decrypt a PGP file with your key",
    blank: { key: "" },
    form: (
      <>
        <Picked name="key" label="Your private key" Picker={KeyPicker} required />
        {source}
        <Path name="to" label="To" placeholder="Beside it, without .pgp" />
        {ifExists}
        <Rare title="Checks" names={["verify_with", "allow_unprotected"]}>
          <Picked name="verify_with" label="Must be signed by" Picker={KeyPicker} />
          <Toggle name="allow_unprotected" label="Take files with no integrity check" />
          <Hint>Only very old programs make these. A change to one would go unseen.</Hint>
        </Rare>
      </>
    ),
  },
};
