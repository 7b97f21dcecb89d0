import { randomUUID } from "node:crypto";
import { mkdir, readdir, rename, rm, stat, utimes, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { openSession, type Backend, type Session } from "./session.ts";

const KEPT_UNUSED_MS = 30 * 24 * 3600 * 1000;

/** Marks one network as used. Those of earlier versions and of removed models would otherwise stay for good. */
async function removeUnusedBeside(used: string): Promise<void> {
  await utimes(used, new Date(), new Date());
  for (const name of await readdir(dirname(used))) {
    const path = join(dirname(used), name);
    if (name.includes(".onnx") && Date.now() - (await stat(path)).mtimeMs > KEPT_UNUSED_MS) await rm(path);
  }
}

async function keep(path: string, model: Uint8Array): Promise<Uint8Array> {
  const draft = `${path}.${randomUUID()}`;
  try {
    await mkdir(dirname(path), { recursive: true });
    await writeFile(draft, model, { flush: true });
    await rename(draft, path);
  } catch {
    await rm(draft, { force: true }).catch(() => undefined);
  }
  return model;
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
  const session = await openSession<Output>(path, backend).catch(async () =>
    openSession<Output>(await keep(path, await build()), backend),
  );
  await removeUnusedBeside(path).catch(() => undefined);
  return session;
}
