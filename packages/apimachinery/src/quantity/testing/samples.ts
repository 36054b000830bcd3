import fc from "fast-check";
import { joined } from "../../serialization/testing/samples.js";

const digits = joined([..."0001258", "000", "1024"], 4);
const suffix = fc.constantFrom(
  ..."numkMGTPEK",
  "",
  "Ki",
  "Mi",
  "Gi",
  "Pi",
  "Ei",
  "e3",
  "E-4",
  "e+2",
);

/** Text that is mostly a quantity. */
export const quantityLike = fc.oneof(
  {
    weight: 5,
    arbitrary: fc
      .tuple(fc.constantFrom("", "", "-", "+"), digits, fc.constantFrom("", "."), digits, suffix)
      .map((parts) => parts.join("")),
  },
  joined([..."01.+-eiKMmx"], 4),
);
