import { type OpenApiSchema, shortName } from "./openapi.js";

/**
 * Fields that OpenAPI calls required, but that a server accepts an object without, fills in itself,
 * or sends as null. By type name, in every version.
 */
const omittable: Readonly<Record<string, readonly string[]>> = {
  APIResource: ["singularName"],
  APIVersions: ["serverAddressByClientCIDRs"],
  APIServiceSpec: ["groupPriorityMinimum"],
  Condition: ["message"],
  ContainerStateTerminated: ["exitCode"],
  ContainerStatus: ["image", "imageID"],
  ControllerRevision: ["revision"],
  CSIDriver: ["spec"],
  CSINode: ["spec"],
  CSINodeSpec: ["drivers"],
  CustomResourceDefinitionVersion: ["served", "storage"],
  DaemonEndpoint: ["Port"],
  DeviceClass: ["spec"],
  EndpointSlice: ["endpoints"],
  Event: ["eventTime", "involvedObject"],
  EventSeries: ["count", "lastObservedTime"],
  HTTPHeader: ["value"],
  ISCSIPersistentVolumeSource: ["lun"],
  ISCSIVolumeSource: ["lun"],
  LimitRangeSpec: ["limits"],
  NetworkPolicySpec: ["podSelector"],
  ObjectMetricSource: ["targetValue"],
  PodFailurePolicy: ["rules"],
  PodFailurePolicyOnPodConditionsPattern: ["status"],
  PreferredSchedulingTerm: ["preference"],
  PriorityClass: ["value"],
  ResourceClaim: ["spec"],
  ResourceClaimTemplateSpec: ["spec"],
  ResourcePool: ["generation"],
  RoleRef: ["apiGroup"],
  SleepAction: ["seconds"],
  StatefulSetSpec: ["serviceName"],
  Sysctl: ["value"],
  TokenRequest: ["spec", "audience"],
  TokenRequestSpec: ["audiences"],
  TokenRequestStatus: ["token", "expirationTimestamp"],
};

/** Whether a codec should refuse a value that lacks the field. */
export function isRequired(name: string, definition: OpenApiSchema, field: string): boolean {
  const type = shortName(name);
  if (!definition.required?.includes(field) || field === "metadata") return false;
  // In v1beta1 a CRD's scope has a default.
  if (name.endsWith("v1beta1.CustomResourceDefinitionSpec") && field === "scope") return false;
  if (type === "NodeSystemInfo" || omittable[type]?.includes(field)) return false;
  // Manifests hold `status: {}`, and a status update may leave out whatever is zero.
  const fieldType = definition.properties?.[field]?.type ?? "";
  return !(type.endsWith("Status") && ["integer", "boolean", "array"].includes(fieldType));
}
