import { statSync } from "node:fs";
import { open, rename, rm } from "node:fs/promises";
import { describeError, UserError } from "../../shared/user-error.ts";
import { sha256Of } from "./read-model-file.ts";

const PARTIAL_CONTENT = 206;
const RANGE_REFUSED = 416;

/** The server did not deliver the file, as opposed to a failure on this machine. */
export class NotServedError extends UserError {}

/** A transfer that began and did not finish. */
class BrokenTransferError extends NotServedError {}

export interface Download {
  title: string;
  url: string;
  path: string;
  bytes: number;
  sha256: string;
  /** Longest silence from the server before giving up. */
  stallSeconds: number;
  signal: AbortSignal;
  onBytes: (done: number) => void;
}

export const sizeOf = (path: string): number => statSync(path, { throwIfNoEntry: false })?.size ?? 0;

export const partialPath = (path: string): string => `${path}.part`;

const failure = ({ title, url }: Download, reason: string, next: string) =>
  `${title} could not be downloaded from ${url}: ${reason}. ${next}`;

const FETCH_BY_HAND = "or fetch the file another way and add it with: trackbench models add FILE";

/** Appends what the partial file lacks. A server that ignores the range sends it all, and the file starts again. */
async function fetchRest(download: Download): Promise<void> {
  const { url, path, bytes, stallSeconds, signal, onBytes } = download;
  const { EnvHttpProxyAgent, fetch } = await import("./proxied-fetch.ts");
  const dispatcher = new EnvHttpProxyAgent({ proxyTunnel: false });
  const stop = new AbortController();
  const watchdog = setTimeout(
    () => stop.abort(new Error(`no answer for ${stallSeconds} s`)),
    stallSeconds * 1000,
  );
  const networkFailure = (Failure: typeof NotServedError, next: string) => (error: Error) => {
    signal.throwIfAborted();
    const cause = (error.cause ?? error) as NodeJS.ErrnoException;
    throw new Failure(failure(download, cause.message || String(cause.code), next), { cause });
  };

  try {
    let done = sizeOf(partialPath(path));
    const response = await fetch(url, {
      dispatcher,
      headers: { "accept-encoding": "identity", ...(done > 0 && { range: `bytes=${done}-` }) },
      signal: AbortSignal.any([signal, stop.signal]),
    }).catch(networkFailure(NotServedError, `Check the connection, ${FETCH_BY_HAND}`));
    if (response.status === RANGE_REFUSED && done > 0) {
      await rm(partialPath(path));
      return await fetchRest(download);
    }
    if (!response.ok || !response.body) {
      const reason = `the server answered ${response.status} ${response.statusText}`.trim();
      throw new NotServedError(failure(download, reason, `Try again later, ${FETCH_BY_HAND}`));
    }

    if (response.status !== PARTIAL_CONTENT) done = 0;
    const reader = (response.body as ReadableStream<Uint8Array>).getReader();
    const brokenOff = networkFailure(
      BrokenTransferError,
      "Try again; the download carries on where it stopped.",
    );
    const file = await open(partialPath(path), done > 0 ? "a" : "w");
    try {
      // Bytes past the known size prove the file wrong, so no server can fill the disk.
      while (done <= bytes) {
        onBytes(done);
        watchdog.refresh();
        const { value: chunk } = await reader.read().catch(brokenOff);
        if (!chunk) break;
        await file.appendFile(chunk);
        done += chunk.length;
      }
      await file.sync();
    } finally {
      await file.close();
    }
  } finally {
    clearTimeout(watchdog);
    stop.abort();
    await dispatcher.destroy();
  }
}

/** Resumes after a break for as long as each try gets further. */
async function fetchPatiently(download: Download): Promise<void> {
  const partial = partialPath(download.path);
  const before = sizeOf(partial);
  if (before >= download.bytes) return;
  try {
    await fetchRest(download);
  } catch (error) {
    if (!(error instanceof BrokenTransferError) || sizeOf(partial) <= before) throw error;
    await fetchPatiently(download);
  }
}

/** The file appears at its path only once it is whole and has the pinned hash. The caller holds its lock. */
export async function downloadFile(download: Download): Promise<void> {
  const partial = partialPath(download.path);
  const resumed = sizeOf(partial) > 0;
  try {
    await fetchPatiently(download);
  } catch (error) {
    if (error instanceof UserError || download.signal.aborted) throw error;
    throw new UserError(`${download.title} could not be saved as ${download.path}. ${describeError(error)}`);
  }
  if ((await sha256Of(partial)) === download.sha256) return rename(partial, download.path);

  await rm(partial);
  // The fault may lie in the part that was kept from before.
  if (resumed) return downloadFile(download);
  const reason = "what arrived does not have the published checksum, and was deleted";
  throw new NotServedError(failure(download, reason, `Try again, ${FETCH_BY_HAND}`));
}
