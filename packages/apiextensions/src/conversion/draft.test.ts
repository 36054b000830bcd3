import * as k from "@kubets/apimachinery/codec";
import { expect, it } from "vitest";
import { oneOf } from "../index.js";
import { convertDraft } from "./draft.js";

const Spec = k.object({
  size: k.enumeration(["S", "L"]),
  replicas: k.optional(k.int32()),
  ports: k.array(k.object({ port: k.int32(), open: k.boolean() })),
  source: oneOf({ url: k.string(), tag: k.string() }),
});
const through = (convert) => (draft) =>
  convertDraft(Spec.schema, draft, (spec) => (Spec.is(spec) ? convert(spec) : undefined));

it("keeps all that a draft has, zeros too, under the new names", () => {
  const rename = through(({ replicas, ...others }) => ({ ...others, count: replicas }));
  const ports = [{ port: 0 }, {}, { port: 1, open: false }];
  expect(rename({ replicas: 0, ports })).toEqual({ count: 0, ports });
});

it("gives up on two members that the other version cannot hold at once", () => {
  const flatten = through(({ source }) => ({ from: source.url ?? source.tag }));
  expect(flatten({ source: { url: "a" } })).toEqual({ from: "a" });
  expect(flatten({ source: { url: "a", tag: "b" } })).toBeUndefined();
});
