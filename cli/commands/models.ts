import type { Command } from "commander";
import { resolve } from "node:path";
import type { ModelInfo } from "../../shared/model-info.ts";
import { note, print, printJson, printTable } from "../terminal/print.ts";
import { withEngine } from "../with-engine.ts";

function stateOf({ installed, howToGet, bytes }: ModelInfo): string {
  if (installed) return "ready";
  return howToGet ? "fetch by hand" : `${Math.ceil(bytes / 1e6)} MB to download`;
}

async function list({ json }: { json?: boolean }): Promise<void> {
  const listing = await withEngine((engine) => engine.listModels());
  if (json) return printJson(listing);
  const models = listing.models.toSorted((a, b) => a.job.localeCompare(b.job));
  printTable([
    ["ID", "Job", "State", "Licence", "About"],
    ...models.map((model) => [
      model.id === listing.defaults[model.job] ? `${model.id} (default)` : model.id,
      model.job,
      stateOf(model),
      model.licence,
      model.summary,
    ]),
  ]);
  const awaited = models.filter(({ installed, howToGet }) => !installed && howToGet);
  if (awaited.length === 0) return;
  print("\nTo fetch by hand, and then add with: trackbench models add FILE");
  printTable(awaited.map(({ id, howToGet }) => [id, howToGet!]));
}

async function download(id: string): Promise<void> {
  await withEngine(async (engine, interrupted) => {
    await engine.downloadModel({ id });
    interrupted.throwIfAborted();
  });
  note(`${id} is ready.`);
}

async function add(file: string): Promise<void> {
  const { id, job } = await withEngine((engine) => engine.addModel({ path: resolve(file) }));
  const use = { detect: `track --model ${id}`, follow: `follow --model ${id}`, learn: "learn" }[job];
  note(`Added ${file}. Use it with: trackbench ${use}.`);
}

async function save(id: string, { out, force }: { out: string; force: boolean }): Promise<void> {
  await withEngine((engine) => engine.saveModel({ id, path: resolve(out), force }));
  note(`Saved ${id} as ${out}. On another computer, use it with: trackbench models add FILE`);
}

async function remove(id: string): Promise<void> {
  await withEngine((engine) => engine.removeModel({ id }));
  note(`Removed ${id}.`);
}

export function addModels(program: Command): void {
  const models = program.command("models").description("list, download, add or remove models");
  models.command("list").description("list the models").option("--json", "print JSON").action(list);
  models
    .command("download <id>")
    .description("download a model now, and not when it is first used")
    .action(download);
  models.command("add <file>").description("install a model from a file").action(add);
  models
    .command("save <id>")
    .description("write a learned model as one ONNX file")
    .requiredOption("--out <file>", "where it goes")
    .option("--force", "replace an existing file", false)
    .action(save);
  models.command("remove <id>").description("delete a model's files").action(remove);
}
