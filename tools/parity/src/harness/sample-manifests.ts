/** Small manifests for cases. `metadata` and `extra` are YAML flow entries, such as `a: b, c: d`. */

export function documents(...manifests: string[]): string {
  return manifests.join("---\n");
}

export function configMap(name: string, data: Record<string, string>, metadata = ""): string {
  const content = Object.keys(data).length > 0 ? `data: ${JSON.stringify(data)}\n` : "";
  return `apiVersion: v1\nkind: ConfigMap\nmetadata: {name: ${name}, ${metadata}}\n${content}`;
}

export function deployment(name: string, image: string, extra = ""): string {
  return `apiVersion: apps/v1
kind: Deployment
metadata: {name: ${name}}
spec:
  selector: {matchLabels: {app: ${name}}}
  template:
    metadata: {labels: {app: ${name}}}
    spec:
      containers:
      - {name: main, image: "${image}", ${extra}}
`;
}

export function service(name: string, ports = "{name: http, port: 80}"): string {
  return `apiVersion: v1
kind: Service
metadata: {name: ${name}}
spec: {selector: {app: ${name}}, ports: [${ports}]}
`;
}
