import type { KubeError } from "@kubets/apimachinery";
import * as E from "fp-ts/lib/Either.js";
import { pipe } from "fp-ts/lib/function.js";
import type { UserEntry } from "../kubeconfig/document.js";
import { badConfig, readConfigFile, readPem } from "../kubeconfig/files.js";
import type { Environment } from "../kubeconfig/load.js";
import type { Selection } from "../kubeconfig/select.js";
import type { ServerSettings } from "../transport/server-settings.js";
import { bearer, type CredentialSource, type Credentials } from "./credentials.js";

/** The kubelet rotates a pod's token file well before the token expires. */
const rereadFilesMs = 60_000;

/** Where a user's credentials come from. What can be checked now is checked now. */
export async function credentialSource(
  { user, cluster }: Selection,
  settings: ServerSettings,
  env: Environment,
): Promise<E.Either<KubeError, CredentialSource>> {
  // As with kubectl, credentials are never sent in the clear.
  if (settings.url.protocol === "http:") return E.right(async () => E.right({}));
  const first = readCredentials(user);
  if (E.isLeft(first)) return first;
  if (user.exec && !first.right.authorization && !first.right.certificate) {
    const { execPlugin } = await import("./exec-plugin.js");
    return execPlugin(user.exec, { cluster, authority: settings.authority, env });
  }
  let latest = first.right;
  return E.right(async () => {
    // A file that is unreadable for a moment, as during rotation, leaves the last good value.
    latest = E.getOrElse(() => latest)(readCredentials(user));
    return E.right({ ...latest, renewAt: Date.now() + rereadFilesMs });
  });
}

function readCredentials(user: UserEntry): E.Either<KubeError, Credentials> {
  const pem = (name: "client-certificate" | "client-key"): ReturnType<typeof readPem> =>
    readPem(name, user[name], user[`${name}-data`]);
  return pipe(
    E.Do,
    E.apS("authorization", authorizationOf(user)),
    E.apS("certificate", pem("client-certificate")),
    E.bind("key", ({ certificate }) => (certificate ? pem("client-key") : E.right(undefined))),
    E.flatMap((credentials) =>
      credentials.certificate && !credentials.key
        ? badConfig("client-key or client-key-data must be set to use a client certificate")
        : E.right(credentials),
    ),
  );
}

function authorizationOf(user: UserEntry): E.Either<KubeError, string | undefined> {
  const { token, tokenFile, username, password, "auth-provider": provider } = user;
  if ((token || tokenFile) && (username || password)) {
    return badConfig("a user may have a token or a username and password, but not both");
  }
  if (tokenFile) {
    const read = readConfigFile("tokenFile", tokenFile);
    const fromFile = E.flatMap(read, (bytes) => bearer(bytes.toString(), tokenFile));
    if (E.isRight(fromFile) || !token) return fromFile;
  }
  if (token) return bearer(token, "the configuration");
  if (username) {
    return E.right(`Basic ${Buffer.from(`${username}:${password ?? ""}`).toString("base64")}`);
  }
  if (!provider) return E.right(undefined);
  const idToken = provider.name === "oidc" && provider.config?.["id-token"];
  if (idToken) return bearer(idToken, "the oidc auth-provider");
  const name = JSON.stringify(provider.name ?? "");
  return badConfig(`the auth-provider ${name} is not supported; use an exec credential plugin`);
}
