import type { Int64 } from "@kubets/apimachinery/codec";
import {
  all,
  between,
  byteLength,
  each,
  fields,
  maxBytes,
  must,
  oneOf,
  requiredBecause,
  rule,
  unseen,
} from "../../../checks/combinators.js";
import type { Check, Field } from "../../../checks/field.js";
import { dnsSubdomain } from "../../../checks/names.js";
import type {
  AppArmorProfile,
  PodSecurityContext,
  PodSpec,
  SeccompProfile,
  SecurityContext,
  WindowsSecurityContextOptions,
} from "../../v1.gen.js";
import { descendingPath } from "../paths.js";
import { runAsUserName } from "./windows.js";

const id: Check<Int64> = between(0, 2 ** 31 - 1);
const profileType = oneOf("Localhost", "RuntimeDefault", "Unconfined");

const seccompProfile: Check<SeccompProfile> = rule(({ type, localhostProfile }, field) => {
  const file = field.at("localhostProfile");
  field
    .at("type")
    .check(requiredBecause("type is required when seccompProfile is set", profileType));
  if (type === "Localhost") {
    if (localhostProfile === undefined) file.required("must be set when seccomp type is Localhost");
    descendingPath(file);
  } else if (localhostProfile !== undefined) {
    file.with(field.value).invalid("can only be set when seccomp type is Localhost");
  }
});

const appArmorProfile: Check<AppArmorProfile> = rule(({ type, localhostProfile }, field) => {
  const name = field.at("localhostProfile");
  const hasType = field
    .at("type")
    .passes(requiredBecause("type is required when appArmorProfile is set", profileType));
  if (type === "Localhost") {
    if (localhostProfile?.trim() !== localhostProfile) {
      name.invalid("must not be padded with whitespace");
    }
    name.check(requiredBecause("must be set when AppArmor type is Localhost", maxBytes(4095)));
  } else if (hasType && localhostProfile !== undefined) {
    name.invalid("can only be set when AppArmor type is Localhost");
  }
});

const windowsOptions: Check<WindowsSecurityContextOptions> = fields({
  gmsaCredentialSpecName: dnsSubdomain,
  gmsaCredentialSpec: all(
    must((spec) => spec !== "", "gmsaCredentialSpec cannot be an empty string"),
    must((spec) => byteLength(spec) <= 65_536, "gmsaCredentialSpec size must be under 64 KiB"),
  ),
  runAsUserName,
});

export function containerSecurityContext({ hostUsers = true }: PodSpec): Check<SecurityContext> {
  return rule((context, field) => {
    sharedChecks(field);
    field.at("procMount").check(oneOf("Default", "Unmasked"));
    if (hostUsers && context.procMount === "Unmasked") {
      field.at("procMount").invalid("`hostUsers` must be false to use `Unmasked`");
    }
    if (context.allowPrivilegeEscalation !== false) return;
    const conflict = "cannot set `allowPrivilegeEscalation` to false and";
    if (context.privileged) field.invalid(`${conflict} \`privileged\` to true`);
    if (context.capabilities?.add?.includes("CAP_SYS_ADMIN")) {
      field.invalid(`${conflict} \`capabilities.Add\` CAP_SYS_ADMIN`);
    }
  });
}

const sharedChecks: Check<SecurityContext | PodSecurityContext> = fields({
  runAsUser: id,
  runAsGroup: id,
  seccompProfile,
  windowsOptions,
  appArmorProfile,
});

export const podSecurityContext: Check<PodSecurityContext> = all(
  fields({
    fsGroup: id,
    supplementalGroups: each(id),
    fsGroupChangePolicy: oneOf("Always", "OnRootMismatch"),
    supplementalGroupsPolicy: oneOf("Merge", "Strict"),
    seLinuxChangePolicy: oneOf("Recursive"),
  }),
  sharedChecks,
);

const sysctlSegment = "[a-z0-9]([-_a-z0-9]*[a-z0-9])?";
const sysctlPattern = `^(${sysctlSegment}[\\./])*${sysctlSegment}$`;
const sysctlName = new RegExp(sysctlPattern);
const ipcSysctl = /^(kernel\.(sem|shm(all|max|mni|_rmid_forced)?|msg(max|mnb|mni)?)$|fs\.mqueue\.)/;

export function checkSysctls(spec: Field<PodSpec>): void {
  const { hostNetwork, hostIPC } = spec.value ?? {};
  const unique = unseen<string>();
  for (const sysctl of spec.at("securityContext").at("sysctls").items()) {
    const field = sysctl.at("name");
    const name = field.value ?? "";
    if (name === "") field.required();
    else if (name.length <= 253 && sysctlName.test(name)) unique(field);
    else field.invalid(`must have at most 253 characters and match regex ${sysctlPattern}`);
    const dotted = name.replaceAll("/", ".");
    if (hostNetwork && dotted.startsWith("net.")) {
      field.invalid("may not be specified when 'hostNetwork' is true");
    } else if (hostIPC && ipcSysctl.test(dotted)) {
      field.invalid("may not be specified when 'hostIPC' is true");
    }
  }
}
