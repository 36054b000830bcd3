/** The user name and password in a proxy's URL. */
export function proxyLogin({ username, password }: URL): { userId: string; password: string } {
  const { unescape: decode } = process.getBuiltinModule("node:querystring");
  return { userId: decode(username), password: decode(password) };
}

export function proxyHeaders(proxy: URL): Record<string, string> {
  if (proxy.username === "") return {};
  const { userId, password } = proxyLogin(proxy);
  const encoded = Buffer.from(`${userId}:${password}`).toString("base64");
  return { "proxy-authorization": `Basic ${encoded}` };
}
