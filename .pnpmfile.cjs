// What only the workspace needs stays out of a published manifest.
function beforePacking({ devDependencies, scripts, ...manifest }) {
  for (const entry of Object.values(manifest.exports ?? {})) delete entry["@kubets/source"];
  return manifest;
}

module.exports = { hooks: { beforePacking } };
