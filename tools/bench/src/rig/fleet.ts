/**
 * The workload: a Namespace, and for each app a ServiceAccount, ConfigMap, Deployment and Service.
 * Another revision changes every ConfigMap and Deployment, and nothing else.
 */
export function fleet(namespace: string, apps: number, revision: number): string {
  const head = `apiVersion: v1\nkind: Namespace\nmetadata:\n  name: ${namespace}\n`;
  const documents = Array.from({ length: apps }, (_, index) => app(namespace, index, revision));
  return [head, ...documents.flat()].join("---\n");
}

/** The ServiceAccount, ConfigMap, Deployment and Service of one app. */
export function app(namespace: string, index: number, revision: number): string[] {
  const name = `app-${index}`;
  const head = (apiVersion: string, kind: string): string => `apiVersion: ${apiVersion}
kind: ${kind}
metadata:
  name: ${name}
  namespace: ${namespace}
  labels:
    app: ${name}
`;
  return [
    head("v1", "ServiceAccount"),
    `${head("v1", "ConfigMap")}data:
  revision: "${revision}"
  app.properties: |
    log.level=info
    pool.size=${8 + (index % 8)}
`,
    `${head("apps/v1", "Deployment")}spec:
  replicas: 2
  selector:
    matchLabels:
      app: ${name}
  template:
    metadata:
      labels:
        app: ${name}
    spec:
      serviceAccountName: ${name}
      containers:
      - name: server
        image: registry.example/${name}:1.${revision}
        ports:
        - name: http
          containerPort: 8080
        env:
        - name: PORT
          value: "8080"
        - name: FEATURE_${revision}
          value: enabled
        envFrom:
        - configMapRef:
            name: ${name}
        readinessProbe:
          httpGet:
            path: /healthz
            port: http
        resources:
          requests:
            cpu: 100m
            memory: 64Mi
`,
    `${head("v1", "Service")}spec:
  selector:
    app: ${name}
  ports:
  - name: http
    port: 80
    targetPort: http
`,
  ];
}
