import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { FORMAT_NAMES } from "../../../shared/formats/catalogue.ts";
import { seeded } from "../../../shared/metrics/testing/seeded.ts";
import { UserError } from "../../../shared/user-error.ts";
import { readAnnotations } from "../read-annotations.ts";
import { writeLayout } from "../write-annotations.ts";
import { writeFolderOrZip } from "../write-folder.ts";
import { datasets } from "./datasets.ts";

/**
 * Run as `fuzz FOLDER ROUNDS`, in a process with little memory. Damages an export of every format, and prints
 * how each reading ended. Anything but a sound result or a `UserError` is a failure.
 */
const [folder, rounds] = [process.argv[2]!, Number(process.argv[3])];
const random = seeded(9);
const below = (limit: number) => Math.floor(random() * limit);

const WORDS = [
  "",
  "-1",
  "0",
  "1e999",
  "99999999999",
  "NaN",
  "null",
  "true",
  "[]",
  "{}",
  '""',
  "0.5",
  "__proto__",
  "\0",
  "<",
  "&x;",
  "\n",
  ",",
  '"',
  "../",
];

function damage(bytes: Buffer): Buffer {
  const text = bytes.toString("latin1");
  const at = below(text.length);
  const word = WORDS[below(WORDS.length)]!;
  const [before, after] = [text.slice(0, at), text.slice(at)];
  const changes = [
    () => before,
    () => before + String.fromCharCode(below(256)) + after.slice(1),
    () => before + after.slice(below(40)),
    () => before + after.slice(0, below(200)).repeat(2 + below(50)) + after,
    () => before + after.replace(/-?\d[\d.]*/, word),
    () => before + after.replace(/(?<=[:=])("[^"]*"|\[[^\]]*\]|\w+)/, word),
    () => before + word + after,
  ];
  return Buffer.from(changes[below(changes.length)]!(), "latin1");
}

const tally = { read: 0, refused: 0, failures: [] as string[] };
const samples = fc.sample(datasets, { seed: 9, numRuns: 3 });
for (const format of FORMAT_NAMES)
  for (const [index, dataset] of samples.entries()) {
    const zipped = index === 0;
    const out = join(folder, `${format}-${index}${zipped ? ".zip" : ""}`);
    await writeFolderOrZip(out, { force: false }, (draft) => writeLayout(draft, format, dataset));
    const files = zipped
      ? [out]
      : readdirSync(out, { recursive: true, withFileTypes: true })
          .filter((entry) => entry.isFile())
          .map(({ parentPath, name }) => join(parentPath, name));
    for (let round = 0; round < rounds; round++) {
      const file = files[below(files.length)]!;
      const sound = readFileSync(file);
      writeFileSync(file, round % 3 === 0 ? damage(damage(sound)) : damage(sound));
      try {
        const { sequences } = await readAnnotations(
          round % 2 === 0 ? out : file,
          round % 5 === 0 ? { format } : {},
        );
        for (const { frame, id, x, y, width, height } of sequences.flatMap(({ rows }) => [...rows]))
          if (!(
            frame >= 1 &&
            Number.isInteger(frame + (id ?? 0)) &&
            Number.isFinite(x + y + width + height) &&
            width >= 0 &&
            height >= 0
          ))
            throw new Error("a row is not sound");
        tally.read++;
      } catch (error) {
        if (error instanceof UserError) tally.refused++;
        else
          tally.failures.push(`${format}, round ${round}: ${(error as Error).stack?.split("\n", 2).join()}`);
      }
      writeFileSync(file, sound);
    }
  }
console.log(JSON.stringify(tally));
