import { type Command } from "commander";
import { resolve } from "node:path";
import type { EngineCalls } from "../../shared/contract.ts";
import { RecordSet } from "../../shared/project/record-set.ts";
import { parseNumber } from "../options/parse-number.ts";
import { note, printJson, printTable } from "../terminal/print.ts";
import { showProgress } from "../terminal/progress.ts";
import { withEngine } from "../with-engine.ts";

async function listDoubts(engine: EngineCalls, path: string, limit: number) {
  await engine.openProject({ path, create: false });
  const records = new RecordSet();
  records.apply((await engine.currentProject())!.records);
  const rows = [];
  for (const { key, name } of records.all("video")) {
    showProgress({ stage: `Reviewing ${name}`, done: 0, total: 0, unit: "frames" });
    const { doubts, warning } = await engine.doubts({ video: key, limit, wait: true });
    note(warning ?? null);
    for (const { kind, frame, tracks, score, title, reason, fixes } of doubts) {
      const ids = tracks.map((track) => records.get("track", track)!.id);
      const rounded = Number(score.toPrecision(3));
      rows.push({
        kind,
        frame,
        tracks: ids,
        score: rounded,
        reason: `${title}. ${reason}`,
        fix: fixes[0]!.title,
        video: name,
      });
    }
  }
  return rows.sort((a, b) => b.score - a.score).slice(0, limit);
}

export function addReview(program: Command): void {
  program
    .command("review")
    .description("list a project's likely mistakes, most doubtful first")
    .argument("<project>", "a .trackbench file, which is left as it is")
    .option("--json", "print JSON")
    .option("--limit <count>", "only the first so many", parseNumber({ whole: true, least: 1 }))
    .action(async (path: string, { json, limit }: { json?: boolean; limit?: number }) => {
      const doubts = await withEngine((engine) =>
        listDoubts(engine, resolve(path), limit ?? Number.MAX_SAFE_INTEGER),
      );
      if (json) return printJson(doubts);
      if (doubts.length === 0) return note("There are no doubts.");
      printTable([
        ["Video", "Frame", "Kind", "Score", "Proposed fix", "Reason"],
        ...doubts.map(({ video, frame, kind, score, fix, reason }) => [
          video,
          frame,
          kind,
          score.toFixed(2),
          fix,
          reason,
        ]),
      ]);
    });
}
