import * as k from "../../codec/index.js";

const text = k.optional(k.string());
const time = k.optional(k.string({ format: "date-time" }));
const labels = k.optional(k.record(k.string()));

export type OwnerReference = k.TypeOf<typeof OwnerReference>;
export const OwnerReference = k.object({
  apiVersion: k.string(),
  kind: k.string(),
  name: k.string(),
  uid: k.string(),
  controller: k.optional(k.boolean()),
  blockOwnerDeletion: k.optional(k.boolean()),
});
export type ManagedFieldsEntry = k.TypeOf<typeof ManagedFieldsEntry>;
export const ManagedFieldsEntry = k.object({
  apiVersion: text,
  fieldsType: text,
  fieldsV1: k.optional(k.jsonObject()),
  manager: text,
  operation: text,
  subresource: text,
  time,
});
export type ObjectMeta = k.TypeOf<typeof ObjectMeta>;
export const ObjectMeta = k.object({
  name: text,
  generateName: text,
  namespace: text,
  selfLink: text,
  uid: text,
  resourceVersion: text,
  generation: k.optional(k.int64()),
  creationTimestamp: time,
  deletionTimestamp: time,
  deletionGracePeriodSeconds: k.optional(k.int64()),
  labels,
  annotations: labels,
  ownerReferences: k.optional(k.array(OwnerReference)),
  finalizers: k.optional(k.array(k.string())),
  managedFields: k.optional(k.array(ManagedFieldsEntry)),
});
export type ListMeta = k.TypeOf<typeof ListMeta>;
export const ListMeta = k.object({
  continue: text,
  remainingItemCount: k.optional(k.int64()),
  resourceVersion: text,
  selfLink: text,
});
export type LabelSelectorRequirement = k.TypeOf<typeof LabelSelectorRequirement>;
export const LabelSelectorRequirement = k.object({
  key: k.string(),
  operator: k.string(),
  values: k.optional(k.array(k.string())),
});
export type LabelSelector = k.TypeOf<typeof LabelSelector>;
export const LabelSelector = k.object({
  matchLabels: labels,
  matchExpressions: k.optional(k.array(LabelSelectorRequirement)),
});
export type StatusCause = k.TypeOf<typeof StatusCause>;
export const StatusCause = k.object({ field: text, message: text, reason: text });
export type StatusDetails = k.TypeOf<typeof StatusDetails>;
export const StatusDetails = k.object({
  causes: k.optional(k.array(StatusCause)),
  group: text,
  kind: text,
  name: text,
  retryAfterSeconds: k.optional(k.int32()),
  uid: text,
});
export type Status = k.TypeOf<typeof Status>;
export const Status = k.kind("v1", "Status", {
  code: k.optional(k.int32()),
  details: k.optional(StatusDetails),
  message: text,
  metadata: k.optional(ListMeta),
  reason: text,
  status: text,
});
