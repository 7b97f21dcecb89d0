import { existsSync } from "node:fs";
import { rm } from "node:fs/promises";
import { basename, join, parse, resolve as absolute } from "node:path";
import type { ModelInfo, ModelJob, Progress } from "../shared/model-info.ts";
import { UserError } from "../shared/user-error.ts";
import {
  CATALOGUE,
  downloadUrl,
  FETCHED_BY_HAND,
  MOTION,
  NETWORKS,
  type CatalogueEntry,
  type FetchedByHand,
  type ModelFile,
  type ResolvedModel,
} from "./catalogue.ts";
import { fileBytes } from "./checkpoint/file-bytes.ts";
import { addedModels, freeId, pathIn, place, recordPath, saveAddedModel } from "./store/added-models.ts";
import { describeAdded, describeListed } from "./store/describe-model.ts";
import { downloadFile, NotServedError, partialPath, sizeOf } from "./store/download.ts";
import { withFileLock } from "./store/file-lock.ts";
import { isLearnedAs, learnedModels } from "./store/learned-models.ts";
import { piecesOf, sha256Of } from "./store/read-model-file.ts";
import { rememberedSha256 } from "./store/remembered-hash.ts";

export interface DownloadOptions {
  onProgress?: (progress: Progress) => void;
  signal?: AbortSignal;
}

const PREFERRED = "yolox-s";
const FALLBACK = "detr";
const OTHER_DEFAULTS = { follow: "sam2", learn: "resnet18" };

const USES: Record<ModelJob, string> = {
  detect: "finds objects by itself, and cannot follow a box. Use it with auto-track (trackbench track)",
  follow: "follows a box that you draw, and cannot find objects. Use it with Follow (trackbench follow)",
  learn: "knows no objects yet. Teach it yours with Learn (trackbench learn)",
};

function requireJob(job: ModelJob, { title, network }: Pick<ResolvedModel, "title" | "network">): void {
  const own = network === "motion" ? MOTION.job : NETWORKS[network].job;
  if (own !== job) throw new UserError(`${title} ${USES[own]}.`);
}

const byHand = (id: string) => FETCHED_BY_HAND.find((entry) => entry.id === id);

const notFetched = ({ title, howToGet }: FetchedByHand) =>
  new UserError(
    `${title} has no direct link, and must be fetched by hand. ${howToGet}, then drop it on the window or run: trackbench models add FILE`,
  );

/** The models in one folder, which several processes may share. */
export function createModelStore(folder: string, { catalogue = CATALOGUE, stallSeconds = 30 } = {}) {
  const entryOf = (id: string) => catalogue.find((entry) => entry.id === id);
  const isInstalled = (entry: CatalogueEntry) => sizeOf(pathIn(folder, entry)) === entry.bytes;

  async function addedAs(name: string) {
    const added = await addedModels(folder);
    return added.find(({ id }) => id === name) ?? added.find((model) => isLearnedAs(model, name));
  }

  async function list(): Promise<ModelInfo[]> {
    const added = await addedModels(folder);
    const isAdded = ({ id }: FetchedByHand) => added.some((model) => model.id === id);
    return [
      ...catalogue.map((entry) => describeListed(entry, isInstalled(entry))),
      MOTION,
      ...FETCHED_BY_HAND.map((entry) => describeListed(entry, isAdded(entry))),
      ...added.filter(({ id }) => !byHand(id)).map(describeAdded),
    ];
  }

  async function unknown(id: string, job?: ModelJob): Promise<UserError> {
    const ids = (await list()).filter((model) => !job || model.job === job).map((model) => model.id);
    return new UserError(
      `There is no model called ${id}. Choose one of ${ids.join(", ")}, or give the path of a model file.`,
    );
  }

  function defaultId(job: ModelJob = "detect"): string {
    if (job !== "detect") return OTHER_DEFAULTS[job];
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
    else if (id !== MOTION.id && !(await addedAs(id)))
      throw byHand(id) ? notFetched(byHand(id)!) : await unknown(id);
  }

  /** A wrong file is refused from its first bytes, before the whole of it is hashed. */
  async function inspect(path: string, hash: (path: string) => Promise<string>) {
    const { length } = await fileBytes(path);
    const published = catalogue.find(({ bytes }) => bytes === length);
    const entry = published && (await hash(path)) === published.sha256 ? published : undefined;
    const { network, classes } =
      entry ?? (await (await import("./store/recognise-model.ts")).recogniseModel(path));
    const sha256 = entry?.sha256 ?? (await hash(path));
    return { entry, model: { title: entry?.title ?? basename(path), network, classes, sha256 } };
  }

  async function add(source: string): Promise<ModelInfo> {
    const { entry, model } = await inspect(source, sha256Of);
    if (entry) {
      await withFileLock(pathIn(folder, entry), () => place(pathIn(folder, entry), piecesOf(source)));
      return describeListed(entry, true);
    }
    return withFileLock(join(folder, "added"), async () => {
      const [added, listed] = [await addedModels(folder), await list()];
      const same = added.find(({ sha256 }) => sha256 === model.sha256);
      const awaited = listed.find(({ id, installed }) => !installed && byHand(id)?.network === model.network);
      const id =
        (same ?? awaited)?.id ??
        freeId(
          parse(source).name,
          listed.map(({ id }) => id),
        );
      const known = byHand(id);
      const saved = await saveAddedModel(
        folder,
        { ...model, id, title: (same ?? known ?? model).title, taughtBy: same?.taughtBy },
        piecesOf(source),
      );
      return known ? describeListed(known, true) : describeAdded(saved);
    });
  }

  async function remove(id: string): Promise<void> {
    if (id === MOTION.id) throw new UserError(`The ${id} detector is built in, and has no file to remove.`);
    const model = entryOf(id) ?? (await addedAs(id));
    if (!model && byHand(id)) return;
    if (!model) throw await unknown(id);
    const path = pathIn(folder, model);
    await withFileLock(path, async () => {
      for (const file of [recordPath(folder, model.id), path, partialPath(path)])
        await rm(file, { force: true });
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

  async function resolveNamed(name: string, job: ModelJob, options: DownloadOptions): Promise<ResolvedModel> {
    if (name === MOTION.id)
      return { id: name, title: MOTION.title, classes: MOTION.classes, network: "motion" };
    const listed = entryOf(name) ?? byHand(name);
    // Nothing is downloaded, or asked for, only to be refused.
    if (listed) requireJob(job, listed);
    if (listed && "address" in listed) return install(listed, options);
    const added = await addedAs(name);
    if (added) return added;
    if (listed) throw notFetched(listed);
    if (!/[./\\]/.test(name) && !existsSync(name)) throw await unknown(name, job);
    const file = await inspect(name, (path) => rememberedSha256(path, join(folder, "hashes")));
    return { ...file.model, id: file.entry?.id ?? basename(name), path: absolute(name) };
  }

  /** Finds a model by ID or path, or else the job's default one, and downloads it if need be. */
  async function resolve(
    idOrPath: string | undefined,
    { job = "detect", ...options }: DownloadOptions & { job?: ModelJob } = {},
  ): Promise<{ model: ResolvedModel; notes: string[] }> {
    if (idOrPath === undefined && job === "detect") return resolveDefault(options);
    const model = await resolveNamed(idOrPath ?? defaultId(job), job, options);
    requireJob(job, model);
    return { model, notes: [] };
  }

  return { list, defaultId, download, add, remove, resolve, ...learnedModels(folder, list) };
}
