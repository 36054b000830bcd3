import { type FieldLabelConversionFunc, supportFieldLabels } from "@kubets/apimachinery";
import * as E from "fp-ts/lib/Either.js";
import { pipe } from "fp-ts/lib/function.js";

export const nameAndNamespace: readonly string[] = ["metadata.name", "metadata.namespace"];

/** The fields of an Event's object that can be selected by. */
export const referenceFields: readonly string[] = [
  "apiVersion",
  "fieldPath",
  "kind",
  "name",
  "namespace",
  "resourceVersion",
  "uid",
];

/** For the kinds whose refusal a server words in a way of their own. */
export function supportOrSay(
  labels: readonly string[],
  refusal: (label: string) => string,
): FieldLabelConversionFunc {
  return (label, value) =>
    pipe(
      supportFieldLabels(labels)(label, value),
      E.mapLeft((error) => error.with({ message: refusal(label) })),
    );
}
