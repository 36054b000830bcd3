import { byteLength, oneOf, required, rule } from "../../../checks/combinators.js";
import type { Check, Field } from "../../../checks/field.js";
import type { PodSpec } from "../../v1.gen.js";
import { allContainers } from "./all-containers.js";

const netBiosName = /^[^\\/:*?"<>|.][^\\/:*?"<>|]{0,14}$/;
const dnsLabel = "[a-zA-Z0-9](?:[a-zA-Z0-9-]{0,61}[a-zA-Z0-9])?";
const dnsName = new RegExp(`^${dnsLabel}(?:\\.${dnsLabel})*$`);

/** `USER` or `DOMAIN\USER`. */
export const runAsUserName: Check<string> = rule((name, field) => {
  const fail = (detail: string): void => field.invalid(`runAsUserName${detail}`);
  const parts = name.split("\\");
  if (name === "") return fail(" cannot be an empty string");
  if (/[^ -~\x80-\uffff]/.test(name)) return fail(" cannot contain control characters");
  if (parts.length > 2) return fail(" cannot contain more than one backslash");
  const [user = "", domain] = parts.reverse();
  if (byteLength(domain ?? "") >= 256) fail("'s Domain length must be under 256 characters");
  if (domain !== undefined && !netBiosName.test(domain) && !dnsName.test(domain)) {
    fail("'s Domain doesn't match the NetBios nor the DNS format");
  }
  if (user === "") fail("'s User cannot be empty");
  if (byteLength(user) > 104) fail("'s User length must not be longer than 104 characters");
  if (/^[. ]+$/.test(user)) fail("'s User cannot contain only periods or spaces");
  if (/["/\\:;|=,+*?<>@[\]]/.test(user)) {
    fail(`'s User cannot contain the following characters: "/\\:;|=,+*?<>@[]`);
  }
});

export const hostProcess: Check<PodSpec> = rule((spec, field) => {
  const ofPod = spec.securityContext?.windowsOptions?.hostProcess;
  const flags = allContainers(field).map((container) =>
    container.at("securityContext").at("windowsOptions").at("hostProcess"),
  );
  for (const flag of flags) {
    if (ofPod === undefined || flag.value === undefined || flag.value === ofPod) continue;
    flag.invalid(`pod hostProcess value must be identical if both are specified, was ${ofPod}`);
  }
  const count = flags.filter(({ value }) => value ?? ofPod).length;
  if (count === 0) return;
  if (count < flags.length) {
    field
      .with("")
      .invalid(
        "If pod contains any hostProcess containers then all containers must be HostProcess containers",
      );
  }
  if (!spec.hostNetwork) {
    field
      .child("hostNetwork", false)
      .invalid("hostNetwork must be true if pod contains any hostProcess containers");
  }
});

const linuxOnly = [
  "appArmorProfile",
  "seLinuxOptions",
  "seccompProfile",
  "runAsUser",
  "runAsGroup",
] as const;
const linuxOnlyInPod = [
  ...linuxOnly,
  "fsGroup",
  "fsGroupChangePolicy",
  "sysctls",
  "supplementalGroups",
  "supplementalGroupsPolicy",
  "seLinuxChangePolicy",
] as const;
const linuxOnlyInContainer = [
  ...linuxOnly,
  "capabilities",
  "readOnlyRootFilesystem",
  "privileged",
  "allowPrivilegeEscalation",
  "procMount",
] as const;

/** The fields that belong to one operating system, in a pod that names the other. */
export const operatingSystem: Check<PodSpec> = rule(({ os }, field) => {
  if (!os) return;
  field.at("os").at("name").check(required());
  if (os.name) field.child("os", os.name).check(oneOf("linux", "windows"));
  const ofPod = field.at("securityContext");
  const ofContainers = allContainers(field).map((container) => container.at("securityContext"));
  if (os.name === "linux") {
    const options = [
      ofPod.at("windowsOptions"),
      ...ofContainers.map((c) => c.at("windowsOptions")),
    ];
    forbidAll(options, "windows options cannot be set for a linux pod");
  } else if (os.name === "windows") {
    forbidAll([field.at("resources")], "may not be set for a windows pod");
    forbidAll(
      [
        ...linuxOnlyInPod.map((key) => ofPod.at(key)),
        ...(["hostUsers", "hostPID", "hostIPC", "shareProcessNamespace"] as const).map((key) =>
          field.at(key),
        ),
        ...ofContainers.flatMap((context) => linuxOnlyInContainer.map((key) => context.at(key))),
      ],
      "cannot be set for a windows pod",
    );
  }
});

function forbidAll(fields: readonly Field<unknown>[], detail: string): void {
  for (const field of fields) if (field.value !== undefined) field.forbidden(detail);
}
