import { type Builder, createBuilder } from "@kubets/cli-runtime";
import type { KubeContext } from "@kubets/client";
import type { CommandOptions, ManifestOptions } from "./options.js";

/** A Builder with the rules that all commands share: lists flattened, `-n` enforced, errors kept. */
export function manifestBuilder(
  context: KubeContext,
  options: ManifestOptions & CommandOptions,
): Builder {
  const builder = createBuilder(context, options)
    .filenameParam(options)
    .flatten()
    .defaultNamespace()
    .requireNamespace(context.namespaceIsExplicit)
    .continueOnError();
  return options.objects ? builder.objects(options.objects) : builder;
}
