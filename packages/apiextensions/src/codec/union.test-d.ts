import * as k from "@kubets/apimachinery/codec";
import { expectTypeOf } from "vitest";
import { atMostOneOf, combine, match, oneOf } from "../index.js";
import { defineRecord, type Fleet, type RecordSpec } from "../testing/records.js";

const Target = oneOf({ host: k.string(), port: k.int32(), off: k.boolean() });
type Target = k.TypeOf<typeof Target>;
declare const target: Target;
declare function take<A>(value: A): void;

// The union is exclusive.
expectTypeOf<Target>().toEqualTypeOf<
  | { host: string; port?: never; off?: never }
  | { port: number; host?: never; off?: never }
  | { off: boolean; host?: never; port?: never }
>();
take<Target>({ host: "a" });
// @ts-expect-error no member
take<Target>({});
const two = { host: "a", port: 1 };
// @ts-expect-error two members, even where excess properties are not checked
take<Target>(two);
// @ts-expect-error a member of the wrong type
take<Target>({ port: "a" });
if (target.host === undefined && target.off === undefined) expectTypeOf(target.port).toBeNumber();

// `match` is exhaustive, and each handler gets its member.
const result = match(target, {
  host: (name) => name.length,
  port: (number) => number.toFixed(),
  off: (off) => off,
});
expectTypeOf(result).toEqualTypeOf<number | string | boolean>();
// @ts-expect-error a missing handler
match(target, { host: () => 1, port: () => 2 });
// @ts-expect-error a handler for no member
match(target, { host: () => 1, port: () => 2, off: () => 3, other: () => 4 });
// @ts-expect-error no such case
match(target, { host: () => 1, port: () => 2, off: () => 3 }, () => 4);

// At most one.
const Auth = atMostOneOf({ token: k.string(), key: k.string() });
declare const auth: k.TypeOf<typeof Auth>;
take<typeof auth>({});
// @ts-expect-error two members
take<typeof auth>({ token: "a", key: "b" });
expectTypeOf(match(auth, { token: (token) => token, key: (key) => key }, () => 0)).toEqualTypeOf<
  string | number
>();
// @ts-expect-error the case of no member is not handled
match(auth, { token: () => 1, key: () => 2 });

// Nested, in a list, and beside other fields.
const Nested = k.array(
  combine(
    k.object({ name: k.string(), note: k.optional(k.string()) }),
    oneOf({ target: Target, auth: Auth }),
  ),
);
type Entry = k.TypeOf<typeof Nested>[number];
declare const entry: Entry;
take<Entry>({ name: "a", target: { port: 1 } });
// @ts-expect-error the inner union has no member
take<Entry>({ name: "a", target: {} });
match(entry, { target: (inner) => expectTypeOf(inner).toEqualTypeOf<Target>(), auth: () => 0 });

// A definition gives each version its own type.
const { versions, hub } = defineRecord().resource;
type V1 = k.TypeOf<typeof versions.v1>;
expectTypeOf<V1["apiVersion"]>().toEqualTypeOf<"example.test/v1">();
expectTypeOf<V1["kind"]>().toEqualTypeOf<"Record">();
expectTypeOf<V1["spec"]>().toEqualTypeOf<k.TypeOf<typeof RecordSpec>>();
expectTypeOf<k.TypeOf<typeof hub>["spec"]>().toEqualTypeOf<V1["spec"]>();
expectTypeOf<V1>().not.toHaveProperty("status");
expectTypeOf<k.TypeOf<typeof Fleet.versions.v1>>().toHaveProperty("status");
// @ts-expect-error no such version
versions.v2;
