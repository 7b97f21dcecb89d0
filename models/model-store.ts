import { existsSync } from "node:fs";
import { rm } from "node:fs/promises";
import { basename, join, parse, resolve as absolute } from "node:path";
import type { ModelInfo, Progress } from "../shared/model-info.ts";
import { UserError } from "../shared/user-error.ts";
import {
  CATALOGUE,
  downloadUrl,
  MOTION,
  type CatalogueEntry,
  type ModelFile,
  type ResolvedModel,
} from "./catalogue.ts";
import { addedModels, freeId, pathIn, place, recordPath, saveAddedModel } from "./store/added-models.ts";
import { downloadFile, NotServedError, partialPath, sizeOf } from "./store/download.ts";
import { withFileLock } from "./store/file-lock.ts";
import { sha256Of } from "./store/read-model-file.ts";

export type { ResolvedModel };
export type ModelStore = ReturnType<typeof createModelStore>;

export interface DownloadOptions {
  onProgress?: (progress: Progress) => void;
  signal?: AbortSignal;
}

const PREFERRED = "yolox-s";
const FALLBACK = "detr";

function describeAdded({ id, title, classes, network, path }: ModelFile): ModelInfo {
  const summary = `A ${network.toUpperCase()} model that you added.`;
  return { id, title, summary, licence: "Unknown", source: path, classes, installed: true, bytes: 0 };
}

/** The models in one folder, which several processes may share. */
export function createModelStore(folder: string, { catalogue = CATALOGUE, stallSeconds = 30 } = {}) {
  const entryOf = (id: string) => catalogue.find((entry) => entry.id === id);
  const isInstalled = (entry: CatalogueEntry) => sizeOf(pathIn(folder, entry)) === entry.bytes;

  function describe(entry: CatalogueEntry): ModelInfo {
    const { id, title, summary, licence, source, classes, bytes } = entry;
    return { id, title, summary, licence, source, classes, bytes, installed: isInstalled(entry) };
  }

  async function list(): Promise<ModelInfo[]> {
    const added = await addedModels(folder);
    return [...catalogue.map(describe), { ...MOTION, installed: true }, ...added.map(describeAdded)];
  }

  async function unknown(id: string): Promise<UserError> {
    const ids = (await list()).map((model) => model.id).join(", ");
    return new UserError(
      `There is no model called ${id}. Choose one of ${ids}, or give the path of a model file.`,
    );
  }

  function defaultId(): string {
    return [PREFERRED, FALLBACK].find((id) => isInstalled(entryOf(id)!)) ?? PREFERRED;
  }

  async function install(entry: CatalogueEntry, { onProgress, signal }: DownloadOptions): Promise<ModelFile> {
    const { id, title, classes, network, sha256, bytes } = entry;
    const path = pathIn(folder, entry);
    const onBytes = (done: number) =>
      onProgress?.({ stage: `Downloading ${title}`, done, total: bytes, unit: "bytes" });
    const fetchIfMissing = async (signal: AbortSignal) => {
      if (isInstalled(entry)) return;
      await downloadFile({
        title,
        url: downloadUrl(entry),
        path,
        bytes,
        sha256,
        stallSeconds,
        signal,
        onBytes,
      });
    };
    const onWait = () => onBytes(sizeOf(partialPath(path)));
    if (!isInstalled(entry)) await withFileLock(path, fetchIfMissing, { signal, onWait });
    return { id, title, classes, network, sha256, path };
  }

  async function download(id: string, options: DownloadOptions = {}): Promise<void> {
    const entry = entryOf(id);
    if (entry) await install(entry, options);
    else if (!(await list()).some((model) => model.id === id)) throw await unknown(id);
  }

  async function inspect(path: string) {
    const { readCandidate, recogniseModel } = await import("./store/recognise-model.ts");
    const file = await readCandidate(path);
    const sha256 = await sha256Of(file);
    const entry = catalogue.find((known) => known.sha256 === sha256);
    const { network, classes } = entry ?? recogniseModel(file, path);
    return { file, entry, model: { title: entry?.title ?? basename(path), network, classes, sha256 } };
  }

  async function add(source: string): Promise<ModelInfo> {
    const { file, entry, model } = await inspect(source);
    if (entry) {
      await withFileLock(pathIn(folder, entry), () => place(pathIn(folder, entry), file));
      return describe(entry);
    }
    return withFileLock(join(folder, "added"), async () => {
      const same = (await addedModels(folder)).find(({ sha256 }) => sha256 === model.sha256);
      const taken = (await list()).map(({ id }) => id);
      const id = same?.id ?? freeId(parse(source).name, taken);
      return describeAdded(await saveAddedModel(folder, { ...model, id }, file));
    });
  }

  async function remove(id: string): Promise<void> {
    if (id === MOTION.id) throw new UserError(`The ${id} detector is built in, and has no file to remove.`);
    const model = entryOf(id) ?? (await addedModels(folder)).find((added) => added.id === id);
    if (!model) throw await unknown(id);
    const path = pathIn(folder, model);
    await withFileLock(path, async () => {
      for (const file of [recordPath(folder, id), path, partialPath(path)]) await rm(file, { force: true });
    });
  }

  async function resolveDefault(options: DownloadOptions) {
    const [preferred, fallback] = [entryOf(PREFERRED)!, entryOf(FALLBACK)!];
    let reason = `is not installed (trackbench models download ${PREFERRED})`;
    if (defaultId() === PREFERRED)
      try {
        return { model: await install(preferred, options), notes: [] };
      } catch (error) {
        if (!(error instanceof NotServedError)) throw error;
        reason = "could not be downloaded";
      }
    const note = `Using ${fallback.title} (${FALLBACK}), because ${preferred.title} ${reason}.`;
    return { model: await install(fallback, options), notes: [note] };
  }

  async function resolveNamed(name: string, options: DownloadOptions): Promise<ResolvedModel> {
    if (name === MOTION.id)
      return { id: name, title: MOTION.title, classes: MOTION.classes, network: "motion" };
    const entry = entryOf(name);
    if (entry) return install(entry, options);
    const added = (await addedModels(folder)).find(({ id }) => id === name);
    if (added) return added;
    if (!/[./\\]/.test(name) && !existsSync(name)) throw await unknown(name);
    const file = await inspect(name);
    return { ...file.model, id: file.entry?.id ?? basename(name), path: absolute(name) };
  }

  /** Finds a model by ID or path, or else the default one, and downloads it if need be. */
  async function resolve(
    idOrPath: string | undefined,
    options: DownloadOptions = {},
  ): Promise<{ model: ResolvedModel; notes: string[] }> {
    return idOrPath === undefined
      ? resolveDefault(options)
      : { model: await resolveNamed(idOrPath, options), notes: [] };
  }

  return { list, defaultId, download, add, remove, resolve };
}
