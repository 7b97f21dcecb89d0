/** Each module's default export runs one benchmark and prints its figures. */
const BENCHMARKS: Record<string, () => Promise<{ default: () => unknown }>> = {
  tracking: () => import("./tracking.ts"),
  video: () => import("./video.ts"),
  following: () => import("./following.ts"),
  networks: () => import("./networks.ts"),
  features: () => import("./features.ts"),
  window: () => import("./window.ts"),
  soak: () => import("./soak.ts"),
  export: () => import("./export.ts"),
  learning: () => import("./learning.ts"),
  convert: () => import("./convert.ts"),
  review: () => import("./review.ts"),
  "review-fit": () => import("./review-fit.ts"),
  eval: () => import("./eval.ts"),
};

const known = Object.keys(BENCHMARKS);
/** These take ten minutes or more, or write into the source, so they run only when they are named. */
const LONG = ["soak", "following", "convert", "review-fit"];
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
