const hostLabel = "[a-zA-Z0-9](?:[a-zA-Z0-9-]*[a-zA-Z0-9])?";
const registry = `(?:${hostLabel}(?:\\.${hostLabel})*|\\[[a-fA-F0-9:]+\\])(?::[0-9]+)?`;
const segment = "[a-z0-9]+(?:(?:[._]|__|-+)[a-z0-9]+)*";
const digest = "sha256:[a-f0-9]{64}|sha384:[a-f0-9]{96}|sha512:[a-f0-9]{128}";
const reference = new RegExp(
  `^(?:${registry}/)?${segment}(?:/${segment})*(?::(\\w[\\w.-]{0,127}))?(?:@(${digest}))?$`,
);
/** Longer than any reference with a name of 255 characters, a tag and a digest. */
const maxLength = 800;

/** `Always` where the tag is `latest`, in so many words or for want of a tag and a digest. */
export function pullPolicyFor(image = ""): string {
  const isImageId = /^[a-f0-9]{64}$/.test(image);
  const match = isImageId || image.length > maxLength ? null : reference.exec(image);
  const tag = match && (match[1] ?? (match[2] ? "" : "latest"));
  return tag === "latest" ? "Always" : "IfNotPresent";
}
