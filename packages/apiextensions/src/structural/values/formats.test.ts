import { expect, test } from "vitest";
import { formatTest, recognizedFormat } from "./formats.js";

test.each([
  ["byte", ["aGk=", "YWJj"], ["", "aGk", "a==="]],
  ["cidr", ["10.0.0.0/8", "010.0.0.0/08", "::/0"], ["10.0.0.0", "10.0.0.0/33"]],
  ["creditcard", ["4111-1111-1111-1111"], ["4111111111111112"]],
  ["date", ["2024-02-29"], ["2023-02-29", "2024-2-9"]],
  ["date-time", ["2024-01-01t00:00:00z", "2024-01-01T00:00:00.5+01:00"], ["2024-01-01T24:00:00Z"]],
  ["duration", ["1h30m", "0", "3 days"], ["5", "1 year"]],
  ["email", ["a@b", "Ann (work) <a@b.test>", "team: a@b;"], ["a", "a@b@c", "a..b@c"]],
  ["hostname", ["a-b", "ab-c.test", "münchen.test"], ["ab-c", "a.b1", "-a.test"]],
  ["ipv4", ["010.0.0.1", "::ffff:1.2.3.4"], ["256.0.0.1", "::1"]],
  ["ipv6", ["::", "::ffff:1.2.3.4"], ["1.2.3.4", "::00001", "fe80::1%eth0"]],
  ["isbn", ["080442957X", "978-0-306-40615-7"], ["0804429571"]],
  ["mac", ["00:1a:2b:3c:4d:5e", "0000.5e00.5301"], ["00:1a-2b:3c:4d:5e"]],
  ["uri", ["/a", "mailto:a@b", "//a b"], ["a", "http://a b/", "/%zz"]],
  ["uuid4", ["9b1deb4d3b7d4bad9bdd2b0d7b3dcb6d"], ["9b1deb4d-3b7d-1bad-9bdd-2b0d7b3dcb6d"]],
])("%s", (format, good, bad) => {
  expect([...good, ...bad].filter((text) => formatTest(format)?.(text))).toEqual(good);
});

test("a server checks neither number formats nor unknown ones", () => {
  const formats = ["int32", "double", "made-up", "uuid"];
  expect(formats.filter((format) => recognizedFormat({ format }))).toEqual(["uuid"]);
});
