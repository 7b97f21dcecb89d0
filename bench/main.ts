/** Each module's default export runs one benchmark and prints its figures. */
const BENCHMARKS: Record<string, () => Promise<{ default: () => unknown }>> = {
  tracking: () => import("./tracking.ts"),
  video: () => import("./video.ts"),
  following: () => import("./following.ts"),
  networks: () => import("./networks.ts"),
  window: () => import("./window.ts"),
  soak: () => import("./soak.ts"),
  export: () => import("./export.ts"),
  learning: () => import("./learning.ts"),
  eval: () => import("./eval.ts"),
};

const known = Object.keys(BENCHMARKS);
/** These take half an hour or more, so they run only when they are named. */
const LONG = ["soak", "following"];
const names = process.argv.length > 2 ? process.argv.slice(2) : known.filter((name) => !LONG.includes(name));
const unknown = names.find((name) => !known.includes(name));
if (unknown) {
  console.error(`There is no benchmark "${unknown}". Choose from: ${known.join(", ")}.`);
  process.exit(2);
}

for (const name of names) {
  console.log(`\n# ${name}\n`);
  await (await BENCHMARKS[name]!()).default();
}
