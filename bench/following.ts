import { benchAccuracy } from "./following/accuracy.ts";
import { benchClicks } from "./following/clicks.ts";
import { benchCorrections } from "./following/corrections.ts";
import { benchFirstBox } from "./following/first-box.ts";
import { benchKeyframes } from "./following/keyframes.ts";
import { benchMemory } from "./following/memory.ts";
import { benchOcclusions } from "./following/occlusions.ts";
import { benchAgainstStock } from "./following/stock.ts";

const PARTS: Record<string, () => Promise<void>> = {
  balanced: () => benchAccuracy("balanced"),
  fast: () => benchAccuracy("fast"),
  best: () => benchAccuracy("best"),
  stock: benchAgainstStock,
  "first-box": benchFirstBox,
  keyframes: benchKeyframes,
  corrections: benchCorrections,
  occlusions: benchOcclusions,
  clicks: benchClicks,
  memory: benchMemory,
};

/**
 * All of it takes about an hour on two cores. BENCH_PARTS and BENCH_CLIPS choose some, with commas between,
 * and BENCH_DEVICE=gpu runs our side on a GPU.
 */
export default async function benchFollowing(): Promise<void> {
  for (const name of process.env.BENCH_PARTS?.split(",") ?? Object.keys(PARTS)) {
    const part = PARTS[name];
    if (!part) throw new Error(`There is no part "${name}". Choose from: ${Object.keys(PARTS).join(", ")}.`);
    console.log(`\n## ${name}\n`);
    await part();
  }
}
