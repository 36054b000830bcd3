import { type KubeError, statusError, type Unstructured } from "@kubets/apimachinery";
import { isJsonObject } from "@kubets/apimachinery/internal";

/** When a patched object does not decode, the server quotes all of it, stored values included. */
const quotedObject = /Invalid value: "(?:\{|map\[)(?:[^"\\]|\\.)*": /gs;

/** Shorter values are more likely to be part of an ordinary word than a leak. */
const shortestSecret = 4;

export function isSecret({ apiVersion, kind }: Pick<Unstructured, "apiVersion" | "kind">): boolean {
  return apiVersion === "v1" && kind === "Secret";
}

/** A server's error without any echo of the object, nor the values of a Secret that was sent. */
export function withoutSecrets(error: KubeError, sent: Unstructured): KubeError {
  const { status } = error;
  if (!status?.message) return error;
  const values = isSecret(sent) ? secretValues(sent) : [];
  const clean = (text: string): string =>
    values.reduce(
      (result, value) => result.replace(value, "***"),
      text.replace(quotedObject, "Invalid value: "),
    );
  if (clean(status.message) === status.message) return error;
  const causes = status.details?.causes?.map((cause) => ({
    ...cause,
    message: clean(cause.message ?? ""),
  }));
  const details = status.details && { ...status.details, causes };
  return statusError({ ...status, message: clean(status.message), details });
}

/** Each matches a whole word, so that a value such as `name` leaves `namespaces` alone. */
function secretValues({ data, stringData }: Unstructured): RegExp[] {
  return [data, stringData]
    .flatMap((section) => (isJsonObject(section) ? Object.values(section) : [section]))
    .filter((value) => typeof value !== "object" && value !== undefined)
    .map(String)
    .filter((value) => value.length >= shortestSecret && value.length <= 4096)
    .map((value) => new RegExp(`(?<![\\w-])${value.replace(/[^\w]/g, "\\$&")}(?![\\w-])`, "g"));
}
