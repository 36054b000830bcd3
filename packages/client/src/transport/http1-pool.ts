import type { Agent } from "node:http";
import type { Socket } from "node:net";
import type { Duplex } from "node:stream";
import { KubeError } from "@kubets/apimachinery";
import * as E from "fp-ts/lib/Either.js";
import { abortedError, onAbort } from "../async/abort.js";
import { http } from "../builtins.js";
import { type Dialer, forwardsPlainRequests } from "./dialer.js";
import { type Exchange, lostConnection, type OutgoingRequest } from "./exchange.js";
import { proxyHeaders } from "./proxy-login.js";
import type { ServerSettings } from "./server-settings.js";

/** Below the idle limits of servers and load balancers, so that a write rarely meets their close. */
const idleTimeoutMs = 25_000;

/** HTTP/1.1 connections, kept alive. Node's agent lets the process end while they are idle. */
export class Http1Pool {
  readonly #settings: ServerSettings;
  readonly #dialer: Dialer;
  readonly #agent: Agent;
  #spare: Socket | undefined;
  /** Of the request that is being made: the agent asks for its connection synchronously. */
  #signal: AbortSignal = AbortSignal.abort();

  /** `spare` is a connection that is already open. */
  constructor(settings: ServerSettings, dialer: Dialer, spare?: Socket) {
    this.#settings = settings;
    this.#dialer = dialer;
    this.#spare = spare?.unref();
    this.#agent = Object.assign(new (http().Agent)({ keepAlive: true, timeout: idleTimeoutMs }), {
      createConnection: (_: unknown, done: (error: Error | null, socket?: Duplex) => void) => {
        this.#connect().then(E.match(done, (socket) => done(null, socket)));
      },
    });
  }

  send({ method, path, headers, body, signal }: OutgoingRequest): Exchange {
    const { url, proxy } = this.#settings;
    const forwarded = proxy && forwardsPlainRequests(this.#settings);
    this.#signal = signal;
    const request = http().request({
      agent: this.#agent,
      method,
      path: forwarded ? url.origin + path : path,
      headers: { ...headers, ...(forwarded && proxyHeaders(proxy)), host: url.host },
    });
    // As bytes, since Node writes the headers in the encoding of a text body.
    request.end(body === undefined ? undefined : Buffer.from(body));
    return new Promise((resolve) => {
      const unsubscribe = onAbort(signal, () => request.destroy(abortedError()));
      request
        .on("error", (error) => {
          const connected = Boolean(request.socket);
          const failedToDial = !connected && error instanceof KubeError;
          resolve(E.left(failedToDial ? error : lostConnection(url.host, error, connected)));
        })
        .once("response", (bytes) => {
          const { statusCode: status = 0, headers } = bytes;
          resolve(E.right({ status, headers, bytes, isComplete: () => bytes.complete }));
        })
        .once("upgrade", (_, socket) => {
          socket.destroy();
          resolve(E.left(lostConnection(url.host, "the server switched protocols", true)));
        })
        .once("close", unsubscribe);
    });
  }

  destroy(): void {
    this.#spare?.destroy();
    this.#agent.destroy();
  }

  async #connect(): Promise<E.Either<KubeError, Socket>> {
    const spare = this.#spare;
    this.#spare = undefined;
    if (spare && !spare.destroyed) return E.right(spare.ref());
    const dialed = await this.#dialer.dial(false, this.#signal);
    return E.isLeft(dialed) ? dialed : E.right(dialed.right.socket);
  }
}
