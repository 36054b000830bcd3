import type { JsonObject } from "@kubets/apimachinery";
import { asDefinition } from "../codec/views.js";
import { prepareCustomResource } from "../resource/prepare.js";
import type { Strategy, Write } from "../resource/strategy.js";
import { checkCrd, checkCrdStatus, storedVersions } from "./check-crd.js";
import { formatWarnings } from "./format-warnings.js";

/** How a server prepares and validates a CustomResourceDefinition itself. */
export const definitionStrategy: Pick<Strategy, "prepare" | "validate"> = {
  prepare,
  validate: (crd, { old, subresource }) => ({
    errors: old && subresource ? checkCrdStatus(crd, old) : checkCrd(crd, old),
    warnings: formatWarnings(crd, old),
  }),
};

function prepare(crd: JsonObject, write: Write): JsonObject {
  const prepared = prepareCustomResource(crd, write, true);
  if (write.subresource) return prepared;
  const old = write.old && asDefinition(write.old);
  const status = {
    acceptedNames: { kind: "", plural: "" },
    ...old?.status,
    storedVersions: storedVersions(asDefinition(crd), old),
  };
  return { ...prepared, status };
}
