import { checkLayers } from "./layers.js";

const faults = checkLayers(process.cwd());
console.log(faults.length > 0 ? faults.join("\n") : "Every import keeps to the layers.");
process.exitCode = faults.length > 0 ? 1 : 0;
