import { type FieldError, KubeError } from "@kubets/apimachinery";
import { formatFieldError } from "@kubets/apimachinery/internal";

/** The error of a conversion that one field stands in the way of. */
export function conversionError(fault: FieldError): KubeError {
  return new KubeError("Invalid", formatFieldError(fault), { fieldErrors: [fault] });
}
