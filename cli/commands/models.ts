import type { Command } from "commander";
import { resolve } from "node:path";
import { note, printJson, printTable } from "../print.ts";
import { withEngine } from "../with-engine.ts";

async function list({ json }: { json?: boolean }): Promise<void> {
  const listing = await withEngine((engine) => engine.listModels());
  if (json) return printJson(listing);
  printTable([
    ["ID", "State", "Licence", "About"],
    ...listing.models.map(({ id, installed, bytes, licence, summary }) => [
      id === listing.defaultId ? `${id} (default)` : id,
      installed ? "ready" : `${Math.ceil(bytes / 1e6)} MB to download`,
      licence,
      summary,
    ]),
  ]);
}

async function download(id: string): Promise<void> {
  await withEngine(async (engine, interrupted) => {
    await engine.downloadModel({ id });
    interrupted.throwIfAborted();
  });
  note(`${id} is ready.`);
}

async function add(file: string): Promise<void> {
  const { id } = await withEngine((engine) => engine.addModel({ path: resolve(file) }));
  note(`Added ${file}. Use it with --model ${id}.`);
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
  models.command("remove <id>").description("delete a model's files").action(remove);
}
