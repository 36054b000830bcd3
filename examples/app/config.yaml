apiVersion: v1
kind: ConfigMap
metadata:
  name: web-pages
  labels:
    app: web
data:
  index.html: |
    <h1>Hello from kubets</h1>
