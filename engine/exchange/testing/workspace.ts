import { copyFileSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { onTestFinished } from "vitest";
import { scratchFolder } from "../../../build/testing/test-data.ts";
import type { EngineCalls } from "../../../shared/contract.ts";
import { formatSeqinfo } from "../../../shared/formats/mot/seqinfo.ts";
import { RecordSet } from "../../../shared/project/record-set.ts";
import { createEngine } from "../../engine.ts";
import { inProcessHost } from "../../testing/in-process-host.ts";
import { serve } from "../../video/decoder-worker.ts";
import { h264, makeClip, range } from "../../video/testing/make-clip.ts";

type Options<Name extends "importFile" | "exportFiles"> = Partial<Parameters<EngineCalls[Name]>[0]>;

/** An engine with a new project open, in a folder whose files are named from its top. */
export async function workspace(folder = scratchFolder(), projectName = "p.trackbench") {
  const { calls: engine, subscribe, close } = createEngine(inProcessHost(serve));
  onTestFinished(close);
  const at = (name: string) => join(folder, name);
  const place = (name: string) => (mkdirSync(dirname(at(name)), { recursive: true }), at(name));
  const write = (name: string, text: string) => writeFileSync(place(name), text);
  await engine.openProject({ path: at(projectName), create: true });
  return {
    engine,
    subscribe,
    folder,
    at,
    write,
    read: (name: string) => readFileSync(at(name), "utf8"),
    /** Every file below a folder. */
    list: (name = "") =>
      readdirSync(at(name), { recursive: true, encoding: "utf8" })
        .filter((file) => statSync(join(at(name), file)).isFile())
        .sort(),
    /** A MOT sequence of 640×480 with no pictures. */
    writeSequence(name: string, rows: string, frames = 10) {
      write(
        `${name}/seqinfo.ini`,
        formatSeqinfo({ name: name.split("/").at(-1)!, frames, fps: 10, width: 640, height: 480 }),
      );
      write(`${name}/gt/gt.txt`, rows);
    },
    /** A video of 160×96 whose frames show the codes from `first` on. */
    async writeClip(name: string, frames = 12, first = 1) {
      copyFileSync(await makeClip("clip.mp4", h264(), range(first, first + frames - 1)), place(name));
      return at(name);
    },
    import: (name: string, options?: Options<"importFile">) =>
      engine.importFile({ path: at(name), ...options }),
    export: (name: string, options?: Options<"exportFiles">) =>
      engine.exportFiles({ format: "mot", out: at(name), force: false, ...options }),
    async records() {
      const records = new RecordSet();
      records.apply((await engine.currentProject())!.records);
      return records;
    },
  };
}
