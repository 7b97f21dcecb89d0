import { randomUUID } from "node:crypto";
import { mkdir, readdir, rename, rm, stat, utimes, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { openSession, type Backend, type Session } from "./session.ts";

const KEPT_UNUSED_MS = 30 * 24 * 3600 * 1000;

/** Networks of earlier versions and of removed models would otherwise stay for good. */
async function removeUnused(folder: string): Promise<void> {
  for (const name of await readdir(folder)) {
    const path = join(folder, name);
    if (name.includes(".onnx") && Date.now() - (await stat(path)).mtimeMs > KEPT_UNUSED_MS) await rm(path);
  }
}

/**
 * Opens the ONNX file at `path`, and builds it first if it is missing or does not load. The file only saves
 * time, so a full or read-only disk does not stop the network from running.
 */
export async function openCachedSession<Output extends string>(
  path: string,
  backend: Backend,
  build: () => Promise<Uint8Array>,
): Promise<Session<Output>> {
  const cached = await openSession<Output>(path, backend).catch(() => undefined);
  if (cached) {
    await utimes(path, new Date(), new Date()).catch(() => undefined);
    return cached;
  }

  const model = await build();
  const draft = `${path}.${randomUUID()}`;
  try {
    await mkdir(dirname(path), { recursive: true });
    await writeFile(draft, model, { flush: true });
    await rename(draft, path);
    await removeUnused(dirname(path));
  } catch {
    await rm(draft, { force: true }).catch(() => undefined);
  }
  return openSession(model, backend);
}
