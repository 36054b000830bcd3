import { KubeError } from "@kubets/apimachinery";
import type { Transport } from "@kubets/client";
import * as E from "fp-ts/lib/Either.js";
import type { ApiServer } from "./api-server.js";

/** Hands requests straight to a server. Bodies stay text, so no object is ever shared with a client. */
export function inProcessTransport(server: ApiServer): Transport {
  return {
    server: "sandbox:",
    async send(request) {
      if (server.isStopped) return E.left(new KubeError("Aborted", "the sandbox has stopped"));
      const response = await server.handle(request);
      return request.signal.aborted
        ? E.left(new KubeError("Interrupted", "the request was aborted"))
        : E.right(response);
    },
  };
}
