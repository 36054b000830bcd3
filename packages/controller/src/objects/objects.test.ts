import { unwrap } from "@kubets/apimachinery";
import { expect, it } from "vitest";
import { generationChanged, setCondition, setOwner } from "../index.js";

it("moves a condition's time only with its status, and keeps the array when nothing changes", () => {
  const update = { type: "Ready", status: "True", reason: "Up", observedGeneration: 1 };
  const lastTransitionTime = "2020-01-01T00:00:00Z";
  const conditions = [{ ...update, message: "", lastTransitionTime }, { type: "Other" }];
  expect(setCondition(conditions, update)).toBe(conditions);
  expect(setCondition(conditions, { ...update, observedGeneration: 2 })).toEqual([
    { ...conditions[0], observedGeneration: 2 },
    { type: "Other" },
  ]);
  const [flipped] = setCondition(conditions, { ...update, status: "False" });
  expect(Date.parse(flipped.lastTransitionTime)).toBeGreaterThan(Date.parse(lastTransitionTime));
  expect(setCondition(undefined, update)).toMatchObject([update]);
});

it("sets an owner once, and refuses one that the garbage collector would misread", () => {
  const object = (name, more) => ({
    apiVersion: "a.test/v1",
    kind: "Cat",
    metadata: { name, uid: name, namespace: "n", ...more },
  });
  const owned = unwrap(setOwner(object("child"), object("owner")));
  expect(owned.metadata.ownerReferences).toMatchObject([
    { name: "owner", uid: "owner", controller: true },
  ]);
  expect(unwrap(setOwner(owned, object("owner")))).toEqual(owned);
  expect(setOwner(owned, object("rival")).left.message).toContain(
    'already controlled by Cat "owner"',
  );
  expect(
    unwrap(setOwner(owned, object("rival"), { controller: false })).metadata.ownerReferences,
  ).toHaveLength(2);
  expect(setOwner(object("child"), object("owner", { namespace: "far" })).left.message).toContain(
    "namespace",
  );
  expect(setOwner(object("child"), object("owner", { uid: undefined })).left.message).toContain(
    "uid",
  );
});

it.each([
  [1, 1, false],
  [1, 2, true],
  [undefined, undefined, true],
])("generationChanged from %s to %s", (before, after, expected) => {
  const [previous, object] = [before, after].map((generation) => ({ metadata: { generation } }));
  expect(generationChanged({ type: "updated", previous, object })).toBe(expected);
});
