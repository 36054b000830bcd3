import {
  all,
  between,
  byteLength,
  type FieldChecks,
  fields,
  isZero,
  maxBytes,
  must,
  oneOf,
  required,
  rule,
} from "../../../checks/combinators.js";
import type { Check } from "../../../checks/field.js";
import { dnsSubdomain, ignoringCase } from "../../../checks/names.js";
import type * as v1 from "../../v1.gen.js";
import { noBacksteps } from "../paths.js";

export const csiDriverName: Check<string> = all(
  required(),
  maxBytes(63),
  ignoringCase(dnsSubdomain),
);

const partition = between(0, 255, "must be between 1 and 255, inclusive");

const iscsiFormats: Readonly<Record<string, RegExp>> = {
  iqn: /iqn\.\d{4}-\d{2}\.([a-zA-Z0-9\-.]+)(:[^,;*&$|\s]+)$/,
  eui: /^eui.[a-zA-Z0-9]{16}$/,
  naa: /^naa.[a-zA-Z0-9]{32}$/,
};

/** Keeps the search for an `iqn` short. The standard allows 223 bytes. */
const maxIscsiName = 4096;

const iscsiName: Check<string> = rule((name, field) => {
  const format = iscsiFormats[name.slice(0, 3)];
  if (!format) field.invalid("must be valid format starting with iqn, eui, or naa");
  else if (!format.test(name.slice(-maxIscsiName))) field.invalid("must be valid format");
});

const iscsi: Check<v1.ISCSIVolumeSource> = fields(
  { targetPortal: required(), iqn: required(iscsiName), lun: between(0, 255) },
  rule(({ chapAuthDiscovery, chapAuthSession, secretRef }, field) => {
    if ((chapAuthDiscovery || chapAuthSession) && !secretRef) field.at("secretRef").required();
    iscsiName(field.at("initiatorName", "initiatorname"));
  }),
);

/** The name of the volume and the portal together have to fit one file name. */
export function isInitiatorTooLong(name: string, source?: v1.ISCSIVolumeSource): boolean {
  return source?.initiatorName !== undefined && byteLength(`${name}:${source.targetPortal}`) > 64;
}

const fc: Check<v1.FCVolumeSource> = rule(({ targetWWNs, wwids, lun }, field) => {
  const targets = field.at("targetWWNs");
  if (!targetWWNs && !wwids)
    targets.required("must specify either targetWWNs or wwids, but not both");
  if (targetWWNs && wwids)
    targets.invalid("targetWWNs and wwids can not be specified simultaneously");
  if (!targetWWNs) return;
  if (lun === undefined) field.at("lun").required("lun is required if targetWWNs is specified");
  field.at("lun").check(between(0, 255));
});

const flocker: Check<v1.FlockerVolumeSource> = rule(({ datasetName, datasetUUID }, field) => {
  if (!datasetName && !datasetUUID)
    field.required("one of datasetName and datasetUUID is required");
  if (datasetName && datasetUUID) {
    field
      .with("resource")
      .invalid("datasetName and datasetUUID can not be specified simultaneously");
  }
  field.at("datasetName").check(must((name) => !name.includes("/"), "must not contain '/'"));
});

const hostAndPort = /^(\[[^\]]*\]|[^:[\]]*):[^:[\]]*$/;
const registryRule = "must be a host:port pair or multiple pairs separated by commas";

const quobyte: Check<v1.QuobyteVolumeSource> = rule(({ registry, tenant = "" }, field) => {
  if (isZero(registry)) field.at("registry").required(registryRule);
  else if (byteLength(tenant) > 64) {
    field.at("tenant").required("must be a UUID and may not exceed a length of 64 characters");
  } else if (!registry.split(",").every((pair) => hostAndPort.test(pair))) {
    field.at("registry").invalid(registryRule);
  }
  field.at("volume").check(required());
});

const azureDisk: Check<v1.AzureDiskVolumeSource> = fields(
  {
    diskName: required(),
    diskURI: required(),
    cachingMode: oneOf("None", "ReadOnly", "ReadWrite"),
    kind: oneOf("Dedicated", "Managed", "Shared"),
  },
  rule(({ kind, diskURI }, field) => {
    const example =
      kind === "Managed"
        ? "/subscriptions/{sub-id}/resourcegroups/{group-name}/providers/microsoft.compute/disks/{disk-id}"
        : "https://{account-name}.blob.core.windows.net/{container-name}/{disk-name}.vhd";
    if (!diskURI.startsWith(example.slice(0, example.indexOf("{")))) {
      field.at("diskURI").unsupported([example]);
    }
  }),
);

const flexOptions: Check<Record<string, string>> = (options) => {
  for (const [key, field] of options.entries()) {
    if (!/^([^/]*\.)?(kubernetes|k8s)\.io(\/|$)/i.test(key)) continue;
    field.with(key).invalid("kubernetes.io and k8s.io namespaces are reserved");
  }
};

/** The sources that are checked alike in a pod and in a PersistentVolume. */
export const sharedSources: FieldChecks<v1.Volume> & FieldChecks<v1.PersistentVolumeSpec> = {
  hostPath: rule(({ path }, field) => {
    if (!path) return field.at("path").required();
    noBacksteps(field.at("path"));
    field
      .at("type")
      .check(
        oneOf(
          "",
          "BlockDevice",
          "CharDevice",
          "Directory",
          "DirectoryOrCreate",
          "File",
          "FileOrCreate",
          "Socket",
        ),
      );
  }),
  gcePersistentDisk: fields({ pdName: required(), partition }),
  awsElasticBlockStore: fields({ volumeID: required(), partition }),
  nfs: fields({
    server: required(),
    path: all(
      required(),
      must((path) => path.startsWith("/"), "must be an absolute path"),
    ),
  }),
  iscsi,
  glusterfs: fields<v1.GlusterfsVolumeSource>({ endpoints: required(), path: required() }),
  flocker,
  rbd: fields<v1.RBDVolumeSource>({ monitors: required(), image: required() }),
  cephfs: fields<v1.CephFSVolumeSource>({ monitors: required() }),
  quobyte,
  fc,
  flexVolume: fields<v1.FlexVolumeSource>({ driver: required(), options: flexOptions }),
  azureFile: fields<v1.AzureFileVolumeSource>({ secretName: required(), shareName: required() }),
  vsphereVolume: fields({ volumePath: required() }),
  photonPersistentDisk: fields({ pdID: required() }),
  portworxVolume: fields({ volumeID: required() }),
  azureDisk,
  scaleIO: fields<v1.ScaleIOVolumeSource>({
    gateway: required(),
    system: required(),
    volumeName: required(),
  }),
};
