import { loadKindCodec, toWireForm } from "@kubets/api/internal";
import { fieldError, type Unstructured } from "@kubets/apimachinery";
import { invalidError } from "@kubets/apimachinery/internal";
import {
  difference,
  type FieldSet,
  fieldsAt,
  intersection,
  isEmpty,
  noFields,
} from "../fields/field-set.js";
import { type Manager, readManagers, writeManagers } from "../fields/managers.js";
import { asResource } from "../fields/topology.js";
import type { Call } from "../http/call.js";
import { badRequest, methodNotAllowed, noSuchPath } from "../http/refusals.js";
import { replicasPath, scaleIdentity, toScale } from "../reads/scale-view.js";
import { numberAt, withValueAt } from "../store/json-fields.js";
import { withMetadata } from "../store/stored-object.js";
import type { Endpoint } from "./endpoint.js";
import type { WriteOptions } from "./options.js";

const scaleKind = { group: "autoscaling", version: "v1", kind: "Scale" };
const scaleReplicas = fieldsAt("spec.replicas");

/** The `scale` of whatever `parent` writes. Ownership of the replica count carries over both ways. */
export async function loadScaleEndpoint(
  { resource, name, warn }: Call,
  { manager, fieldValidation }: WriteOptions,
  parent: Endpoint,
): Promise<Endpoint> {
  const schema = (await loadKindCodec(scaleKind))?.schema;
  if (!schema) throw noSuchPath();
  const path = replicasPath(resource);
  const replicas = fieldsAt(path);
  return {
    schema,
    writer: {
      ...{ manager, subresource: "scale", schema: asResource(schema), ignored: noFields },
      blank: { ...scaleIdentity, spec: {}, status: { replicas: 0 } },
    },
    read() {
      const object = parent.read();
      if (!object) return undefined;
      const owners = managersOf(object)
        .filter((owner) => owns(owner, replicas))
        .map((owner) => ({
          ...owner,
          apiVersion: scaleIdentity.apiVersion,
          fields: scaleReplicas,
        }));
      return withMetadata(toScale(resource, object), { managedFields: writeManagers(owners) });
    },
    decode(input) {
      const { value, typeErrors, unknownFields } = toWireForm(schema, input);
      const unknown = unknownFields.map((field) => fieldError.unknownField(field).message);
      const isStrict = fieldValidation === "Strict" && unknown.length > 0;
      const fault =
        typeErrors[0]?.message ?? (isStrict && `strict decoding error: ${unknown.join(", ")}`);
      if (fault) throw badRequest(`Scale in version "v1" cannot be handled as a Scale: ${fault}`);
      if (fieldValidation === "Warn") unknown.forEach(warn);
      return { ...value, ...scaleIdentity };
    },
    create() {
      throw methodNotAllowed();
    },
    update(_, scale) {
      const count = numberAt(scale, "spec.replicas");
      const live = parent.read();
      if (!live) throw noSuchPath();
      if (count < 0) {
        const tooFew = fieldError.invalid(
          "spec.replicas",
          count,
          "must be greater than or equal to 0",
        );
        throw invalidError(scaleKind, name, [tooFew]);
      }
      const next = withMetadata(withValueAt(live, path, count), {
        resourceVersion: scale.metadata?.resourceVersion || live.metadata?.resourceVersion,
        managedFields: writeManagers(handedBack(live, scale, replicas)),
      });
      return toScale(resource, parent.update(live, next));
    },
  };
}

function managersOf(object: Unstructured): Manager[] {
  return readManagers(object.metadata?.managedFields) ?? [];
}

function owns(manager: Manager, fields: FieldSet): boolean {
  return !isEmpty(intersection(manager.fields, fields));
}

/** The parent's managers after a write to its scale. The real server gives new ones no time. */
function handedBack(parent: Unstructured, scale: Unstructured, replicas: FieldSet): Manager[] {
  const id = ({ name, operation, subresource }: Manager): string =>
    JSON.stringify([name, operation, subresource]);
  const owners = managersOf(scale).filter((manager) => owns(manager, scaleReplicas));
  const newOwners = new Map(owners.map((owner) => [id(owner), owner]));
  const existing = managersOf(parent).map((manager) =>
    newOwners.delete(id(manager))
      ? manager
      : { ...manager, fields: difference(manager.fields, replicas) },
  );
  const inParent = { apiVersion: parent.apiVersion, fields: replicas, time: undefined };
  return [...existing, ...Array.from(newOwners.values(), (owner) => ({ ...owner, ...inParent }))];
}
