import { all, must, rule } from "../../checks/combinators.js";
import type { Check } from "../../checks/field.js";

export const noBacksteps: Check<string> = must(
  (path) => !path.split("/").includes(".."),
  "must not contain '..'",
);

/** A path that stays below the folder that it is joined to. */
export const descendingPath: Check<string> = all(
  must((path) => !path.startsWith("/"), "must be a relative path"),
  noBacksteps,
);

/** A file in a projected volume, where names that start with `..` are the kubelet's. */
export const projectedPath: Check<string> = all(
  descendingPath,
  rule((path, field) => {
    if (path.startsWith("..") && !path.split("/").includes("..")) {
      field.invalid("must not start with '..'");
    }
  }),
);
