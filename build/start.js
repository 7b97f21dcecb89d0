import { dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import { givenElectron } from "./electron-runtime.js";
import { dist } from "./repository.js";
import { setUp } from "./set-up.js";

setUp();

const electron = givenElectron();
if (electron) process.env.ELECTRON_OVERRIDE_DIST_PATH = dirname(electron);

// npm runs scripts in the package's folder, but paths mean what they meant where they were typed.
if (process.env.npm_lifecycle_event === "start") process.chdir(process.env.INIT_CWD);
await import(pathToFileURL(join(dist, "cli/main.js")).href);
