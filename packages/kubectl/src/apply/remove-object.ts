import type { KubeError } from "@kubets/apimachinery";
import { type Info, resourceHelper } from "@kubets/cli-runtime";
import type { Client } from "@kubets/client";
import type * as E from "fp-ts/lib/Either.js";
import type { Settings } from "./job.js";

export async function removeObject(
  client: Client,
  info: Info,
  settings: Settings & { wait?: boolean },
): Promise<E.Either<KubeError, unknown>> {
  return resourceHelper(client, info, { dryRun: settings.dryRun === "server" }).delete();
}
