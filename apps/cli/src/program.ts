import { commands, type Program } from "@kubets/kubectl/command";
import manifest from "../package.json" with { type: "json" };

export const program: Program = {
  name: "kubets",
  version: manifest.version,
  description: "kubets deploys, inspects and checks Kubernetes manifests, with kubectl's flags.",
  commands,
};
