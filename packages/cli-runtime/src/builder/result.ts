import { aggregateErrors, type KubeError } from "@kubets/apimachinery";
import * as E from "fp-ts/lib/Either.js";
import type { Info } from "../visitors/info.js";
import type { Visitor } from "../visitors/visitor.js";

/** What a Builder found. It is a visitor, and does its reading each time that it is iterated. */
export interface Result<I = Info> extends Visitor<I> {
  /** Every object, or one error that holds all errors. */
  infos(): Promise<E.Either<KubeError, I[]>>;
  /** The good objects and the errors, side by side. */
  collect(): Promise<{ infos: I[]; errors: KubeError[] }>;
}

export function resultOf<I>(visit: () => Visitor<I>): Result<I> {
  const collect = async (): Promise<{ infos: I[]; errors: KubeError[] }> => {
    const infos: I[] = [];
    const errors: KubeError[] = [];
    for await (const item of visit()) {
      if (E.isLeft(item)) errors.push(item.left);
      else infos.push(item.right);
    }
    return { infos, errors };
  };
  return {
    [Symbol.asyncIterator]: () => visit()[Symbol.asyncIterator](),
    collect,
    async infos() {
      const { infos, errors } = await collect();
      return errors.length > 0 ? E.left(aggregateErrors(errors)) : E.right(infos);
    },
  };
}
