packages:
  - packages/*
  - apps/*
  - tools/*

# esbuild's binary comes in a platform package, so its install script is not needed.
ignoredBuiltDependencies:
  - esbuild
