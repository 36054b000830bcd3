const hostLabel = "[a-zA-Z0-9](?:[a-zA-Z0-9-]*[a-zA-Z0-9])?";
const registry = `(?:${hostLabel}(?:\\.${hostLabel})*|\\[[a-fA-F0-9:]+\\])(?::[0-9]+)?`;
const segment = "[a-z0-9]+(?:(?:[._]|__|-+)[a-z0-9]+)*";
const digest = "sha256:[a-f0-9]{64}|sha384:[a-f0-9]{96}|sha512:[a-f0-9]{128}";
const reference = new RegExp(
  `^(?:${registry}/)?${segment}(?:/${segment})*(?::(\\w[\\w.-]{0,127}))?(?:@(${digest}))?$`,
);
const maxNameLength = 255;

/** `Always` where the tag is `latest`, in so many words or for want of a tag and a digest. */
export function pullPolicyFor(image = ""): string {
  const isImageId = /^[a-f0-9]{64}$/.test(image);
  const isTooLong =
    image.replace(/(:[\w.-]{1,128})?(@\w{1,6}:\w{1,128})?$/, "").length > maxNameLength;
  const match = isImageId || isTooLong ? null : reference.exec(image);
  const tag = match && (match[1] ?? (match[2] ? "" : "latest"));
  return tag === "latest" ? "Always" : "IfNotPresent";
}
