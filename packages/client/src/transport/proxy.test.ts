import { once } from "node:events";
import { createServer as createHttpServer } from "node:http";
import { createServer as createHttpsServer } from "node:https";
import { connect, createServer } from "node:net";
import { inspect } from "node:util";
import { unwrap } from "@kubets/apimachinery";
import { describe, expect, it } from "vitest";
import { base64, serverIdentity } from "../testing/certificates.js";
import { listen, startMock } from "../testing/mock-server.js";
import { chooseProxy } from "./proxy-choice.js";

function splice(socket, port) {
  const upstream = connect(port, "127.0.0.1").on("error", () => {});
  socket.on("error", () => {}).once("close", () => upstream.destroy());
  socket.pipe(upstream).pipe(socket);
}

describe.each(["h2", "http/1.1"])("a tunnel for %s", (protocol) => {
  it.each(["http", "https"])("goes through an %s proxy", async (scheme) => {
    const mock = await startMock(undefined, { protocol });
    const seen = [];
    const proxy = scheme === "http" ? createHttpServer() : createHttpsServer(serverIdentity);
    proxy.on("connect", ({ url, headers }, socket) => {
      seen.push([url, headers["proxy-authorization"], headers.authorization]);
      socket.write("HTTP/1.1 200 OK\r\n\r\n");
      splice(socket, mock.port);
    });
    const { port } = await listen(proxy);
    const client = await mock.client({
      cluster: { "proxy-url": `${scheme}://me:p%40ss@127.0.0.1:${port}` },
    });
    for (const path of ["/a", "/b"]) unwrap(await client.request({ path }));
    expect(seen).toEqual([[`127.0.0.1:${mock.port}`, `Basic ${base64("me:p@ss")}`, undefined]]);
    expect(mock.requests[0].headers["proxy-authorization"]).toBeUndefined();
  });

  it("goes through a SOCKS5 proxy", async () => {
    const mock = await startMock(undefined, { protocol });
    const ports = [];
    const proxy = createServer(async (socket) => {
      await once(socket, "data");
      socket.write(Buffer.from([5, 0]));
      const [request] = await once(socket, "data");
      ports.push(request.readUInt16BE(request.length - 2));
      socket.write(Buffer.from([5, 0, 0, 1, 0, 0, 0, 0, 0, 0]));
      splice(socket, mock.port);
    });
    const cluster = { "proxy-url": `socks5://127.0.0.1:${(await listen(proxy)).port}` };
    unwrap(await (await mock.client({ cluster })).request({ path: "/" }));
    expect(ports).toEqual([mock.port]);
  });
});

it("reports a proxy's refusal without its password", async () => {
  const proxy = createHttpServer().on("connect", (_, socket) =>
    socket.end("HTTP/1.1 407 No\r\n\r\n"),
  );
  const cluster = { "proxy-url": `http://me:hush-hush@127.0.0.1:${(await listen(proxy)).port}` };
  const { left } = await (await (await startMock()).client({ cluster })).request({ path: "/" });
  expect(left).toMatchObject({ reason: "Proxy", message: expect.stringContaining("answered 407") });
  expect(inspect(left)).not.toContain("hush");
});

it("gives a proxy the whole URL of a plain request", async () => {
  const [mock, proxy] = await Promise.all(
    [0, 1].map(() => startMock(undefined, { protocol: "plain" })),
  );
  unwrap(
    await (await mock.client({ cluster: { "proxy-url": proxy.url } })).request({ path: "/a" }),
  );
  expect(proxy.requests[0].url).toBe(`${mock.url}/a`);
});

describe("chooseProxy", () => {
  const choose = (url, env) => unwrap(chooseProxy(new URL(url), undefined, env))?.host;

  it.each([
    ["https://api.test", "", true],
    ["https://localhost", "", false],
    ["https://127.0.0.9", "", false],
    ["https://[::1]", "", false],
    ["https://api.test", "*", false],
    ["https://api.test", "other.test, API.test", false],
    ["https://a.api.test", "api.test", false],
    ["https://myapi.test", "api.test", true],
    ["https://api.test", ".api.test", true],
    ["https://a.api.test", "*.api.test", false],
    ["https://api.test:6443", "api.test:443", true],
    ["https://api.test", "api.test:443", false],
    ["https://192.0.2.7", "192.0.2.0/24", false],
    ["https://192.0.2.7", "192.0.2.0/30,192.0.2.0/99,2.7", true],
    ["https://[2001:db8::1]", "2001:db8:0::1", false],
    ["https://[2001:db8::1]:6443", "[2001:db8::1]:6443", false],
  ])("for %s with NO_PROXY=%s", (url, NO_PROXY, proxied) => {
    const host = choose(url, { https_proxy: "proxy.test:3128", NO_PROXY });
    expect(host).toBe(proxied ? "proxy.test:3128" : undefined);
  });

  it("takes the variable of the server's scheme", () => {
    expect(choose("https://api.test", { HTTP_PROXY: "proxy.test" })).toBeUndefined();
    expect(choose("http://api.test", { HTTP_PROXY: "proxy.test" })).toBe("proxy.test");
  });
});
