import { type FieldError, fieldError } from "@kubets/apimachinery";
import { checkDns1035Label, checkDnsSubdomain } from "@kubets/apimachinery/internal";
import type { ClientConfig, Conversion } from "../codec/views.js";
import { parseRequestUri } from "../values/formats/addresses.js";

// The server reports these under the names that v1beta1 had for them.
const clientPath = "spec.conversion.webhookClientConfig";
const versionsPath = "spec.conversion.conversionReviewVersions";

/** Checks `spec.conversion`. */
export function* checkConversion({ strategy, webhook }: Conversion): Generator<FieldError> {
  const { clientConfig, conversionReviewVersions: versions = [] } = webhook ?? {};
  if (strategy === "Webhook") {
    yield* checkClientConfig(clientConfig);
    yield* checkReviewVersions(versions);
    return;
  }
  if (!strategy) yield fieldError.required("spec.conversion.strategy");
  else if (strategy !== "None") {
    yield fieldError.notSupported("spec.conversion.strategy", strategy, ["None", "Webhook"]);
  }
  const detail = "should not be set when strategy is not set to Webhook";
  if (clientConfig) yield fieldError.forbidden(clientPath, detail);
  if (versions.length > 0) yield fieldError.forbidden(versionsPath, detail);
}

function* checkClientConfig(config: ClientConfig | undefined): Generator<FieldError> {
  if (!config) {
    yield fieldError.required(clientPath, "required when strategy is set to Webhook");
  } else if (config.url !== undefined && !config.service) {
    yield* checkUrl(config.url, `${clientPath}.url`);
  } else if (config.url === undefined && config.service) {
    yield* checkService(config.service, `${clientPath}.service`);
  } else {
    yield fieldError.required(clientPath, "exactly one of url or service is required");
  }
}

function* checkUrl(text: string, field: string): Generator<FieldError> {
  const form = "; desired format: https://host[/path]";
  const [target = "", ...fragments] = text.split("#");
  const isRelative = !/^[^/?]*:/.test(target);
  const url = parseRequestUri(isRelative ? `/${target}` : target);
  if (!url) {
    yield fieldError.required(field, `url must be a valid URL${form}`);
    return;
  }
  const { scheme, host, hasUser, query } = url;
  const fragment = fragments.join("#");
  if (scheme !== "https") {
    yield fieldError.invalid(field, scheme, `'https' is the only allowed URL scheme${form}`);
  }
  if (host === "") yield fieldError.invalid(field, host, `host must be specified${form}`);
  // The server repeats the user and password here. We keep them out of logs.
  if (hasUser)
    yield fieldError.invalid(field, undefined, "user information is not permitted in the URL");
  if (fragment) yield fieldError.invalid(field, fragment, "fragments are not permitted in the URL");
  if (query)
    yield fieldError.invalid(field, query, "query parameters are not permitted in the URL");
}

function* checkService(
  { name, namespace, path = "", port = 443 }: NonNullable<ClientConfig["service"]>,
  at: string,
): Generator<FieldError> {
  if (!name) yield fieldError.required(`${at}.name`);
  if (!namespace) yield fieldError.required(`${at}.namespace`);
  if (port < 1 || port > 65535) {
    const detail = "port is not valid: must be between 1 and 65535, inclusive";
    yield fieldError.invalid(`${at}.port`, port, detail);
  }
  if (path === "" || path === "/") return;
  const invalid = (detail: string): FieldError => fieldError.invalid(`${at}.path`, path, detail);
  if (!path.startsWith("/")) yield invalid("must start with a '/'");
  for (const [index, segment] of path.slice(1).replace(/\/$/, "").split("/").entries()) {
    if (segment === "") yield invalid(`segment[${index}] may not be empty`);
    else yield* checkDnsSubdomain(segment).map((fault) => invalid(`segment[${index}]: ${fault}`));
  }
}

function* checkReviewVersions(versions: string[]): Generator<FieldError> {
  for (const [index, version] of versions.entries()) {
    const faults =
      versions.indexOf(version) < index ? ["duplicate version"] : checkDns1035Label(version);
    yield* faults.map((fault) => fieldError.invalid(`${versionsPath}[${index}]`, version, fault));
  }
  if (versions.length === 0) yield fieldError.required(versionsPath);
  else if (!versions.includes("v1") && !versions.includes("v1beta1")) {
    yield fieldError.invalid(versionsPath, versions, "must include at least one of v1, v1beta1");
  }
}
