import { rmSync } from "node:fs";
import { join } from "node:path";
import { copyOnnxRuntime } from "./native-runtime.js";
import { writeNotices } from "./notices.js";
import { dist, inRepository } from "./repository.js";
import { runStep } from "./run-step.js";

// Makes all that `npm pack` takes. Tests and `npm start` need only the bundle, which is quicker.
for (const folder of ["chunks", "types"]) rmSync(join(dist, folder), { recursive: true, force: true });
runStep(process.execPath, ["build/bundle.js"]);
copyOnnxRuntime(dist, "");
writeNotices(dist);
runStep(process.execPath, [
  inRepository("node_modules/typescript/bin/tsc"),
  ...["--project", "build/tsconfig.api.json", "--outDir", join(dist, "types")],
]);
