import type { JsonObject, Schema } from "@kubets/apimachinery";
import { asDefinition } from "../codec/views.js";
import { childSchemas } from "../shape/walk.js";
import { recognizedFormat } from "../values/formats.js";
import { branchesOf } from "./keywords.js";

/** The server's warnings of string formats that it will not check. An update repeats none. */
export function formatWarnings(crd: JsonObject, old: JsonObject | undefined): string[] {
  const known = unrecognizedFormats(old ?? {});
  return [...unrecognizedFormats(crd)]
    .filter((format) => !known.has(format))
    .map((format) => `unrecognized format ${JSON.stringify(format)}`);
}

function unrecognizedFormats(crd: JsonObject): Set<string> {
  const found = new Set<string>();
  const visit = (schema: Schema): void => {
    if (schema.type === "string" && schema.format && !recognizedFormat(schema))
      found.add(schema.format);
    for (const child of [...childSchemas(schema, ""), ...branchesOf(schema, "")])
      visit(child.schema);
  };
  for (const { schema } of asDefinition(crd).spec?.versions ?? [])
    visit(schema?.openAPIV3Schema ?? {});
  return found;
}
