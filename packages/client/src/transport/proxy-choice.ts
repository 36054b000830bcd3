import { KubeError } from "@kubets/apimachinery";
import * as E from "fp-ts/lib/Either.js";
import { net } from "../builtins.js";
import type { Environment } from "../kubeconfig/load.js";
import { hostOf, portOf } from "./server-settings.js";

const schemes: readonly string[] = ["http:", "https:", "socks5:", "socks5h:"];

/** The proxy for a server: the kubeconfig's, or else the one that the proxy variables give. */
export function chooseProxy(
  server: URL,
  configured: string | undefined,
  env: Environment,
): E.Either<KubeError, URL | undefined> {
  if (configured) return parseProxy("proxy-url", configured);
  const name = server.protocol === "https:" ? "HTTPS_PROXY" : "HTTP_PROXY";
  const value = env[name] || env[name.toLowerCase()];
  if (!value || isExempt(server, env.NO_PROXY || env.no_proxy || "")) return E.right(undefined);
  return parseProxy(name, value.includes("://") ? value : `http://${value}`);
}

function parseProxy(source: string, text: string): E.Either<KubeError, URL> {
  const url = URL.canParse(text) ? new URL(text) : undefined;
  // The value is not shown: it may hold a password.
  return url?.hostname && schemes.includes(url.protocol)
    ? E.right(url)
    : E.left(new KubeError("BadConfig", `${source} must be an http, https or socks5 URL`));
}

/** Loopback never goes through a proxy from the environment. */
function isExempt(server: URL, noProxy: string): boolean {
  const entries = ["127.0.0.0/8", "::1", ...noProxy.toLowerCase().split(",")];
  const host = hostOf(server);
  return (
    host === "localhost" || entries.some((entry) => covers(entry.trim(), host, portOf(server)))
  );
}

/** An entry is `*`, a CIDR block, or an address or domain with an optional port. */
function covers(entry: string, host: string, port: number): boolean {
  if (entry === "*") return true;
  const [network = "", bits] = entry.split("/");
  if (bits !== undefined) return /^\d+$/.test(bits) && inSubnet(host, network, Number(bits));
  const withPort = /^(?:\[(.*)\]|([^:]*))(?::(\d+))?$/.exec(entry);
  const name = withPort?.[1] ?? withPort?.[2] ?? entry;
  if (name === "" || Number(withPort?.[3] ?? port) !== port) return false;
  if (net().isIP(name)) return inSubnet(host, name, net().isIPv4(name) ? 32 : 128);
  const domain = name.replace(/^\*\./, ".");
  if (net().isIP(host)) return false;
  return domain.startsWith(".") ? host.endsWith(domain) : `.${host}`.endsWith(`.${domain}`);
}

function inSubnet(host: string, network: string, bits: number): boolean {
  const { isIP, BlockList } = net();
  const version = isIP(network);
  if (version === 0 || isIP(host) !== version || bits > (version === 4 ? 32 : 128)) return false;
  const family = version === 4 ? "ipv4" : "ipv6";
  const subnet = new BlockList();
  subnet.addSubnet(network, bits, family);
  return subnet.check(host, family);
}
