import { unwrap } from "@kubets/apimachinery";
import { replace } from "@kubets/kubectl";
import { startSandbox } from "@kubets/sandbox";
import { expect, onTestFinished, test } from "vitest";

const configMap = (name, rest) => ({
  apiVersion: "v1",
  kind: "ConfigMap",
  metadata: { name },
  ...rest,
});

test.each([
  ["BadRequest", { dta: {} }],
  ["Invalid", { data: { "not a key": "" } }],
])("a forced replace deletes nothing if the server finds a manifest %s", async (reason, fault) => {
  const sandbox = await startSandbox({ objects: [configMap("a"), configMap("b")] });
  onTestFinished(() => sandbox.stop());
  const configMaps = sandbox.context.client.resource(
    { group: "", version: "v1", kind: "ConfigMap" },
    { namespace: "default" },
  );
  const before = unwrap(await configMaps.list()).items;

  const objects = [configMap("a"), configMap("b", fault)];
  const result = await replace(sandbox.context, { objects, force: true });

  expect(result.left).toMatchObject({ reason, completed: [] });
  expect(before).toHaveLength(2);
  expect(unwrap(await configMaps.list()).items).toEqual(before);
});
