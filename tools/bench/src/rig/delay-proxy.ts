import { once } from "node:events";
import { connect, createServer, type Socket } from "node:net";

/** Forwards a loopback port to another with a fixed round-trip time, as a remote cluster has. */
export async function startDelayProxy(
  targetPort: number,
  roundTripMs: number,
): Promise<{ readonly port: number; stop(): void }> {
  const relay = (from: Socket, to: Socket): void => {
    // Timers of one duration fire in the order in which they were set.
    from.on("data", (chunk) => setTimeout(() => to.write(chunk), roundTripMs / 2));
    from.on("close", () => setTimeout(() => to.destroy(), roundTripMs / 2 + 1));
    from.on("error", () => {});
  };
  const server = createServer({ noDelay: true, pauseOnConnect: true }, (client) => {
    client.on("error", () => {});
    // The TCP handshake costs one round trip too.
    setTimeout(() => {
      const upstream = connect({ host: "127.0.0.1", port: targetPort, noDelay: true });
      relay(client, upstream);
      relay(upstream, client);
      client.resume();
    }, roundTripMs);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const address = server.address();
  if (address === null || typeof address === "string") throw new Error("no TCP port was assigned");
  return { port: address.port, stop: () => server.close() };
}
