import { type Agent, request } from "node:https";
import { text } from "node:stream/consumers";

export interface RawRequest {
  readonly method?: string;
  readonly body?: string;
  readonly headers?: Readonly<Record<string, string>>;
}

export interface RawResponse {
  readonly status: number;
  readonly body: string;
  readonly headers: Readonly<Record<string, string | string[] | undefined>>;
}

/** One bare request, so that what tests observe does not pass through the client under test. */
export function send(
  url: string,
  agent: Agent,
  token: string,
  { method = "GET", body, headers }: RawRequest,
): Promise<RawResponse> {
  const allHeaders = {
    authorization: `Bearer ${token}`,
    "content-type": "application/json",
    ...(body !== undefined && { "content-length": Buffer.byteLength(body) }),
    ...headers,
  };
  return new Promise((resolve, reject) => {
    request(url, { method, agent, headers: allHeaders }, (response) => {
      const status = response.statusCode ?? 0;
      text(response).then((body) => resolve({ status, body, headers: response.headers }), reject);
    })
      .on("error", reject)
      .end(body);
  });
}
