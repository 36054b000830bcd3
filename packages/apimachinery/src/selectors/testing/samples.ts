import { joined } from "../../serialization/testing/samples.js";

export const labelSelectorLike = joined(
  [..."aab1!=,,()<> _/", "==", "!=", " in ", " notin ", "a in (", "b=1", "a.b/c", "a)"],
  6,
);

export const fieldSelectorLike = joined(
  [..."a=!,\\", "metadata.name=", "metadata.name!=", "=="],
  5,
);
