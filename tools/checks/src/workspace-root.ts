import { fileURLToPath } from "node:url";

export const workspaceRoot: string = fileURLToPath(new URL("../../..", import.meta.url));
