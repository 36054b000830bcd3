#!/usr/bin/env node
require("../dist/launch.cjs").launch(require.resolve("../dist/program.cjs"));
