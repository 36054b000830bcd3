import { type KubeError, statusError } from "@kubets/apimachinery";

const quotedObject = /Invalid value: "(?:\{|map\[)(?:[^"\\]|\\.)*": /gs;

/** When a patched object does not decode, the server quotes all of it. The cause is enough. */
export function withoutEcho(error: KubeError): KubeError {
  const { status, fieldErrors } = error;
  if (!status?.message || !fieldErrors.some(({ field }) => field === "patch")) return error;
  const clean = (text = ""): string => text.replace(quotedObject, "Invalid value: ");
  const causes = status.details?.causes?.map((cause) => ({
    ...cause,
    message: clean(cause.message),
  }));
  return statusError({
    ...status,
    message: clean(status.message),
    details: { ...status.details, causes },
  });
}
