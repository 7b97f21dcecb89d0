import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { rounded } from "../shared/box.ts";
import {
  callSchemas,
  pictureSchemas,
  type EngineCalls,
  type EngineEvent,
  type EngineHandlers,
  type PictureCalls,
  type WindowCalls,
} from "../shared/contract.ts";
import { connect, type Channel } from "../shared/rpc.ts";
import { UserError } from "../shared/user-error.ts";
import { autoTrack } from "./auto-track.ts";
import { browse } from "./browse.ts";
import { checkedCalls } from "./checked-calls.ts";
import { exportFiles } from "./exchange/export-files.ts";
import { exportWarnings } from "./exchange/export-warnings.ts";
import { importFile } from "./exchange/import-file.ts";
import { follow, followSetup } from "./follow.ts";
import { createFollowing } from "./following/following.ts";
import { homePath } from "./home.ts";
import type { Host } from "./host.ts";
import { Jobs, type JobControls } from "./jobs.ts";
import { modelStore } from "./model-store.ts";
import { describe, openProject, saveCopy, type OpenProject } from "./open-project.ts";
import { isProjectPath, projectFor } from "./project-place.ts";
import { findDevice } from "./tracking/inference.ts";
import { readSettings, recentProjects, rememberProject, saveSettings } from "./user-files.ts";
import { createDecoder } from "./video/decoder.ts";
import { writeWhole } from "./write-whole.ts";

export interface Engine {
  calls: EngineCalls;
  subscribe(listener: (event: EngineEvent) => void): () => void;
  /** Serves a window until its channel closes. */
  connect(calls: Channel): void;
  connectPictures(pictures: Channel): void;
  close(): Promise<void>;
}

const WINDOW_CLOSED = "The window was closed.";

/** `folder` is where the browser view's file chooser starts. */
export function createEngine(host: Host, { folder = process.cwd() }: { folder?: string } = {}): Engine {
  const listeners = new Set<(event: EngineEvent) => void>();
  const emit = (event: EngineEvent) => listeners.forEach((listener) => listener(event));
  const decoder = createDecoder(host);
  const following = createFollowing(host);
  const jobs = new Jobs((job) => emit({ type: "job", job }));
  let current: OpenProject | null = null;
  let windows = 0;
  let device: ReturnType<typeof findDevice> | undefined;

  function project(): OpenProject {
    if (!current) throw new UserError("No project is open.");
    return current;
  }

  /** The open project stays open unless the next one could be made ready. */
  async function switchProject(
    path: string | null,
    create: boolean,
    prepare?: (next: OpenProject) => Promise<void>,
  ) {
    const isOpen = path !== null && current?.session.file.path === resolve(path);
    const next: OpenProject = isOpen
      ? project()
      : openProject(path, create, decoder, (event) => current === next && emit(event));
    try {
      await prepare?.(next);
    } catch (error) {
      if (!isOpen) await next.session.close();
      throw error;
    }
    if (!isOpen) await closeProject();
    current = next;
    emit({ type: "project", project: next.session.snapshot(jobs.current) });
  }

  async function closeProject() {
    await jobs.cancel();
    const closing = current;
    current = null;
    await closing?.session.close();
  }

  /** Counting may go on behind the first pictures. Whatever needs the count waits for it, and reports a failure. */
  const countFrames = ({ files }: OpenProject, video: number) =>
    void files.counted(video).catch(() => undefined);

  async function open(path: string) {
    // A video is read first, so that a wrong file leaves no project behind.
    const probe = isProjectPath(path) ? null : await decoder.probe(path, { exact: false, cacheIndex: true });
    const projectPath = probe ? projectFor(path, probe.fingerprint) : path;
    await switchProject(projectPath, probe !== null, async ({ session, files }) => {
      session.file.lock();
      if (probe) session.keepView({ ...session.view, video: (await files.add(path, probe)).key });
    });
    for (const { key } of project().session.file.all("video")) countFrames(project(), key);
    await rememberProject(projectPath);
  }

  /** A download is a job, so that it shows and can be stopped, unless another job has that place. */
  function outlineSetup(video: number) {
    const setUp = (job?: JobControls) =>
      followSetup(project(), video, { preset: "balanced", device: "auto" }, job);
    return jobs.current ? setUp() : jobs.run("download", setUp);
  }

  const handlers: EngineHandlers = {
    open: ({ path }) => open(resolve(path)),
    openProject: ({ path, create }) => switchProject(path, create),
    async openSample() {
      const path = homePath("sample", "sample.mp4");
      if (!existsSync(path))
        await writeWhole(homePath("sample"), true, (draft) => decoder.writeSample(draft));
      await open(path);
    },
    async closeProject() {
      await closeProject();
      emit({ type: "project", project: null });
    },
    currentProject: () => current?.session.snapshot(jobs.current) ?? null,
    recentProjects,
    saveCopy({ path, force }) {
      if (resolve(path) === project().session.file.path)
        throw new UserError("That is the project itself. Choose another name.");
      return saveCopy(project(), path, force);
    },
    async addVideo({ path }) {
      const { files } = project();
      const added = await files.add(path);
      if (windows > 0) countFrames(project(), added.key);
      const { key, name, warning } = windows > 0 ? added : await files.counted(added.key);
      return { key, name, warning };
    },
    forgetVideo: ({ video }) => project().session.forgetVideo(video),
    relinkVideo: ({ video, path }) => project().files.relink(video, path),
    describe: async ({ path }) => ({ videos: await describe(path, decoder) }),
    browse: ({ path }) => browse(path ?? folder),

    readChunks: ({ keys }) => keys.map((key) => project().session.readChunk(key)),
    edit: (edit) => project().session.edit(edit),
    undo: () => project().session.travel("undo"),
    redo: () => project().session.travel("redo"),
    saveView: (view) => project().session.keepView(view),
    readSettings,
    saveSettings,

    importFile: (request) => jobs.run("import", (job) => importFile(project(), request, job)),
    exportFiles: (request) => jobs.run("export", (job) => exportFiles(project(), decoder, request, job)),
    exportWarnings: ({ videos }) => exportWarnings(project().session.file, videos),

    async listModels() {
      const store = await modelStore();
      const defaults = { detect: store.defaultId("detect"), follow: store.defaultId("follow") };
      return { models: await store.list(), defaults };
    },
    downloadModel: ({ id }) =>
      jobs.run("download", async ({ report, signal }) => {
        await (await modelStore()).download(id, { onProgress: report, signal });
      }),
    addModel: async ({ path }) => (await modelStore()).add(path),
    removeModel: async ({ id }) => (await modelStore()).remove(id),
    findDevice: () => (device ??= findDevice(host)),
    autoTrack: (request) =>
      jobs.run("auto-track", (job) =>
        autoTrack({ host, project: project(), watched: windows > 0 }, request, job),
      ),
    follow: (request) => jobs.run("follow", (job) => follow(project(), following, request, job)),
    prepareOutline: async ({ video }) => following.warmUp(await outlineSetup(video)),
    async outline({ video, frame, hint }) {
      const box = await following.outline(await outlineSetup(video), frame, hint);
      return box && rounded(box);
    },
    cancelJob: () => jobs.cancel(),
  };

  const calls = checkedCalls<EngineCalls>(callSchemas, handlers);
  const pictures = checkedCalls<PictureCalls>(pictureSchemas, {
    picture: async ({ video, frame, fit }) =>
      decoder.picture(await project().files.locate(video), frame, fit),
    crops: async ({ video, places, size }) =>
      decoder.crops(await project().files.locate(video), places, size),
  } satisfies PictureCalls);

  function subscribe(listener: (event: EngineEvent) => void) {
    listeners.add(listener);
    return () => void listeners.delete(listener);
  }

  return {
    calls,
    subscribe,
    connect(channel) {
      const window = connect<WindowCalls>(channel, calls, WINDOW_CLOSED);
      const unsubscribe = subscribe((event) => void window.notify.asEvent(event).catch(() => undefined));
      windows++;
      channel.onClose(() => {
        windows--;
        unsubscribe();
      });
    },
    connectPictures: (channel) => void connect(channel, pictures, WINDOW_CLOSED),
    async close() {
      await closeProject();
      await Promise.all([decoder.close(), following.close()]);
    },
  };
}
