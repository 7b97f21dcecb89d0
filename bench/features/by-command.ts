import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { dist } from "../../build/repository.js";
import type { Desk, Timer } from "./features.ts";
import type { Footage } from "./footage.ts";

export async function byCommand({ folder, home, video }: Desk, footage: Footage, time: Timer) {
  const run =
    (words: string, ...paths: string[]) =>
    () =>
      execFileSync(process.execPath, [join(dist, "cli/main.js"), ...words.split(" "), ...paths], {
        cwd: folder,
        env: { ...process.env, TRACKBENCH_HOME: home },
        stdio: ["ignore", "ignore", "pipe"],
      });
  const { frame, box } = footage.followed;
  await time("open", run("info", video));
  await time("track", run("track --model motion --project p.trackbench --out tracks.txt", video));
  await time("review", run("review p.trackbench --json"));
  await time("score", run("eval --tracks tracks.txt --gt", footage.truth));
  await time(
    "follow",
    run(`follow --frame ${frame} --box ${Object.values(box).join()} --out boxes.txt`, video),
  );
  await time("import", run("import --project p.trackbench --existing replace", footage.truth));
  await time("export", run("export p.trackbench --format mot --out rows"));
  await time("images", run("export p.trackbench --format mot --images --out images"));
  await time("film", run("export p.trackbench --format mp4 --out film.mp4"));
  await time("learn", run(`learn p.trackbench --name people --frames ${footage.learnedFrames.join()}`));
}
