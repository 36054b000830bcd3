import { unwrap } from "@kubets/apimachinery";
import { expect, it, onTestFinished, vi } from "vitest";
import { base64, createAuthority, serverIdentity } from "../testing/certificates.js";
import { startMock } from "../testing/mock-server.js";

const stranger = await createAuthority("stranger");
const get = async (mock, options) => (await mock.client(options)).request({ path: "/" });

it.each([
  ["another authority", { "certificate-authority-data": base64(stranger.pem) }],
  ["no authority", { "certificate-authority-data": undefined }],
  ["another name", { "tls-server-name": "other.test" }],
  ["another address", { "tls-server-name": "127.0.0.2" }],
])("sends nothing to a server that fails verification against %s", async (_, cluster) => {
  vi.stubEnv("NODE_TLS_REJECT_UNAUTHORIZED", "0");
  onTestFinished(() => vi.unstubAllEnvs());
  const mock = await startMock();
  const { left } = await get(mock, { cluster });
  expect(left).toMatchObject({ reason: "Tls", message: expect.stringMatching(/failed to verify/) });
  expect([mock.requests.length, mock.sockets.length]).toEqual([0, 1]);
});

it("verifies tls-server-name, and sends it as SNI", async () => {
  const mock = await startMock();
  const names = [];
  mock.server.on("secureConnection", (socket) => names.push(socket.servername));
  unwrap(await get(mock, { cluster: { "tls-server-name": "api.test" } }));
  expect(names).toEqual(["api.test"]);
});

it("trusts the server's own certificate as its authority", async () => {
  const cluster = { "certificate-authority-data": base64(serverIdentity.cert) };
  expect(unwrap(await get(await startMock(), { cluster })).status).toBe(200);
});

it("skips verification when told to", async () => {
  const cluster = { "certificate-authority-data": base64(stranger.pem) };
  const result = await get(await startMock(), { cluster, insecureSkipTlsVerify: true });
  expect(unwrap(result).status).toBe(200);
});

it("says when the server does not speak TLS", async () => {
  const mock = await startMock(undefined, { protocol: "plain" });
  const { left } = await get(mock, { server: `https://127.0.0.1:${mock.port}` });
  expect(left.message).toContain("does not speak TLS");
});

it("sends no credentials in the clear, and keeps the server's path prefix", async () => {
  const mock = await startMock(undefined, { protocol: "plain" });
  const client = await mock.client({ server: `${mock.url}/k8s/c-1/` });
  unwrap(await client.request({ path: "/version" }));
  expect(mock.requests[0].url).toBe("/k8s/c-1/version");
  expect(mock.requests[0].headers.authorization).toBeUndefined();
});
