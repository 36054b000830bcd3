import type { APIService } from "../v1.gen.js";

export function fillPort({ spec }: Pick<APIService, "spec">): void {
  if (spec?.service) spec.service.port ??= 443;
}
