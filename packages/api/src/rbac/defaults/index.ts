import { type Defaulter, type KindDefaults, onCopy } from "../../defaulting/on-copy.js";
import * as v1 from "../v1.gen.js";

export const rbacGroup = "rbac.authorization.k8s.io";

export const defaultRoleBinding: Defaulter<v1.RoleBinding> = onCopy<v1.RoleBinding>(fillBinding);
export const defaultClusterRoleBinding: Defaulter<v1.ClusterRoleBinding> =
  onCopy<v1.ClusterRoleBinding>(fillBinding);

function fillBinding({ roleRef, subjects = [] }: v1.RoleBinding | v1.ClusterRoleBinding): void {
  roleRef.apiGroup ||= rbacGroup;
  for (const subject of subjects) {
    if (subject.kind === "User" || subject.kind === "Group") subject.apiGroup ||= rbacGroup;
  }
}

export const rbacDefaults: readonly KindDefaults[] = [
  { codec: v1.ClusterRoleBinding, apply: defaultClusterRoleBinding },
  { codec: v1.RoleBinding, apply: defaultRoleBinding },
];
