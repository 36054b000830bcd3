import type { Field } from "../../../checks/field.js";
import type { Container, PodSpec } from "../../v1.gen.js";

/** A pod's init, regular and ephemeral containers. */
export function allContainers(spec: Field<PodSpec>): Field<Container>[] {
  return [
    ...spec.at("initContainers").items(),
    ...spec.at("containers").items(),
    ...spec.at("ephemeralContainers").items(),
  ];
}
