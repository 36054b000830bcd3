import {
  each,
  evenIfEmpty,
  fields,
  must,
  presentKeys,
  required,
  rule,
} from "../../../checks/combinators.js";
import type { Check, Field } from "../../../checks/field.js";
import { asPrefix, configKey, dnsSubdomain } from "../../../checks/names.js";
import type { ConfigMapKeySelector, EnvFromSource, EnvVar, SecretEnvSource } from "../../v1.gen.js";
import { envFieldRef, resourceFieldRef } from "./downward-api.js";

const variableName: Check<string> = must(
  (name) => /^[ -<>-~]*$/.test(name),
  "a valid environment variable name must consist only of printable ASCII characters other than '='",
);

const keyRef: Check<ConfigMapKeySelector> = fields({
  name: evenIfEmpty(dnsSubdomain),
  key: required(configKey),
});

const sources = ["fieldRef", "resourceFieldRef", "configMapKeyRef", "secretKeyRef"] as const;

export const env: Check<EnvVar[]> = each(
  fields(
    {
      name: required(variableName),
      valueFrom: fields({
        fieldRef: envFieldRef,
        resourceFieldRef,
        configMapKeyRef: keyRef,
        secretKeyRef: keyRef,
      }),
    },
    rule(({ value, valueFrom }, field) => {
      if (!valueFrom) return;
      const source = field.child("valueFrom", "");
      const count = presentKeys(valueFrom, sources).length;
      if (value && count > 0) source.invalid("may not be specified when `value` is not empty");
      else {
        checkOneSource(
          source,
          count,
          "`fieldRef`, `resourceFieldRef`, `configMapKeyRef` or `secretKeyRef`",
        );
      }
    }),
  ),
);

const wholeRef: Check<SecretEnvSource> = fields({ name: required(asPrefix(dnsSubdomain)) });

export const envFrom: Check<EnvFromSource[]> = (list) => {
  for (const source of list.items()) {
    source.check(fields({ prefix: variableName, configMapRef: wholeRef, secretRef: wholeRef }));
    const count = presentKeys(source.value ?? {}, ["configMapRef", "secretRef"]).length;
    checkOneSource(list.with(""), count, "`configMapRef` or `secretRef`");
  }
};

function checkOneSource(field: Field<string>, count: number, choices: string): void {
  if (count === 0) field.invalid(`must specify one of: ${choices}`);
  if (count > 1) field.invalid("may not have more than one field specified at a time");
}
