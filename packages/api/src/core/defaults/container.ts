import type { Container, HTTPGetAction, ObjectFieldSelector, Probe } from "../v1.gen.js";
import { pullPolicyFor } from "./image.js";
import { roundResources } from "./resources.js";

export function fillContainer(container: Container): void {
  container.imagePullPolicy ||= pullPolicyFor(container.image);
  container.terminationMessagePath ||= "/dev/termination-log";
  container.terminationMessagePolicy ||= "File";
  for (const port of container.ports ?? []) port.protocol ||= "TCP";
  for (const { valueFrom } of container.env ?? []) {
    fillFieldRef(valueFrom?.fieldRef);
    if (valueFrom?.fileKeyRef) valueFrom.fileKeyRef.optional ??= false;
  }
  roundResources(container.resources?.limits, container.resources?.requests);
  fillProbe(container.livenessProbe);
  fillProbe(container.readinessProbe);
  fillProbe(container.startupProbe);
  fillHttpGet(container.lifecycle?.postStart?.httpGet);
  fillHttpGet(container.lifecycle?.preStop?.httpGet);
}

export function fillFieldRef(selector: ObjectFieldSelector | undefined): void {
  if (selector) selector.apiVersion ||= "v1";
}

function fillProbe(probe: Probe | undefined): void {
  if (!probe) return;
  probe.timeoutSeconds ||= 1;
  probe.periodSeconds ||= 10;
  probe.successThreshold ||= 1;
  probe.failureThreshold ||= 3;
  fillHttpGet(probe.httpGet);
  if (probe.grpc) probe.grpc.service ??= "";
}

function fillHttpGet(action: HTTPGetAction | undefined): void {
  if (!action) return;
  action.path ||= "/";
  action.scheme ||= "HTTP";
}
