import {
  decode,
  KubeError,
  parseObject,
  statusError,
  toJson,
  type Unstructured,
  unwrap,
} from "@kubets/apimachinery";
import { Status } from "@kubets/apimachinery/meta/v1";
import type { ControlPlane, RawResponse } from "@kubets/control-plane";
import * as E from "fp-ts/lib/Either.js";
import { resourceOf } from "./samples.js";

export type Request = ControlPlane["request"];

export interface Write {
  readonly object: Unstructured;
  /** The object that this one replaces, or the one that it was mutated from. */
  readonly original: Unstructured;
  readonly isUpdate?: boolean;
  readonly subresource?: "status";
}

/** Sends one write with strict field validation, as a dry run unless `forReal`. */
export function exchange(
  request: Request,
  { object, original, isUpdate, subresource }: Write,
  forReal = false,
): Promise<RawResponse> {
  const { apiVersion, metadata: { namespace, name } = {} } = original;
  const path = [
    apiVersion === "v1" ? "/api/v1" : `/apis/${apiVersion}`,
    ...(namespace ? ["namespaces", namespace] : []),
    resourceOf(original)?.resource,
    ...(isUpdate ? [encodeURIComponent(name ?? "")] : []),
    ...(subresource ? [subresource] : []),
  ].join("/");
  const query = `?fieldValidation=Strict${forReal ? "" : "&dryRun=All"}`;
  const method = isUpdate ? "PUT" : "POST";
  return request(path + query, { method, body: toJson(object) });
}

/** The object that an {@link exchange} gives, or its refusal. */
export async function send(
  request: Request,
  write: Write,
  forReal = false,
): Promise<E.Either<KubeError, Unstructured>> {
  const response = await exchange(request, write, forReal).catch(() => {});
  // Its checks crash on a few invalid objects, such as a success policy without completions.
  if (!response) return E.left(new KubeError("InternalError", "the server dropped the connection"));
  const { status, body } = response;
  const answer = unwrap(parseObject(body));
  return status < 300 ? E.right(answer) : E.left(statusError(unwrap(decode(Status, answer))));
}

/** Maps with eight calls under way at a time, and keeps the order. */
export async function concurrently<A, B>(
  items: readonly A[],
  run: (item: A) => Promise<B>,
): Promise<B[]> {
  const results: B[] = [];
  const queue = items.entries();
  const work = async (): Promise<void> => {
    for (const [index, item] of queue) results[index] = await run(item);
  };
  await Promise.all(Array.from({ length: 8 }, work));
  return results;
}
