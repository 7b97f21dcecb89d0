import { execFileSync } from "node:child_process";
import { randomUUID } from "node:crypto";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import { python } from "../../build/python.js";
import { dist, inRepository } from "../../build/repository.js";
import { readSeqinfo } from "../../engine/annotation-files/read-seqinfo.ts";

export interface Run {
  /** The sequence's folder. */
  folder: string;
  tracks: string;
  seconds: number;
}

export type Runner = ReturnType<typeof runnerIn>;

function timed(command: string, parameters: string[]) {
  const start = performance.now();
  const output = execFileSync(command, parameters, { encoding: "utf8", stdio: "pipe" });
  return { output, seconds: (performance.now() - start) / 1000 };
}

/** Runs whole commands, ours and the peers', which leave their files in `scratch`. */
export function runnerIn(scratch: string) {
  const newFile = () => join(scratch, randomUUID());
  return {
    newFile,
    ours(folder: string, ...parameters: string[]): Run {
      const tracks = `${newFile()}.txt`;
      const command = [join(dist, "cli/main.js"), "track", ...parameters, "--out", tracks];
      return { folder, tracks, seconds: timed(process.execPath, command).seconds };
    },
    peer(folder: string, parameters: string[], frames?: number): Run & { secondsPerFrame: number } {
      const { frameRate, seqLength } = readSeqinfo(join(folder, "seqinfo.ini"));
      const tracks = newFile();
      const settings = [
        "--fps",
        frameRate,
        "--frames",
        frames ?? seqLength,
        "--threads",
        availableParallelism(),
      ];
      const script = inRepository("bench/peers/run_bytetrack.py");
      const { output, seconds } = timed(python(), [
        script,
        ...parameters,
        ...settings.map(String),
        "--out",
        tracks,
      ]);
      return { folder, tracks, seconds, ...(JSON.parse(output) as { secondsPerFrame: number }) };
    },
  };
}
