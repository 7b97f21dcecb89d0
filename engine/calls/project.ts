import { existsSync } from "node:fs";
import { resolve } from "node:path";
import type { projectCalls } from "../../shared/calls/project.ts";
import type { Handlers } from "../../shared/contract.ts";
import type { EngineParts } from "../engine-parts.ts";
import { describeError, SAVE_FAILED, UserError } from "../../shared/user-error.ts";
import { browse } from "../access/browse.ts";
import { homePath } from "../home.ts";
import { describe, openProject, saveCopy, type OpenProject } from "../project/open-project.ts";
import { isProject, projectFor } from "../project/project-place.ts";
import { restoreBackup } from "../store/backups.ts";
import { readSettings, recentProjects, rememberProject, saveSettings } from "../user-files.ts";
import { writeWhole } from "../write-whole.ts";

export function projectHandlers(parts: EngineParts): Handlers<typeof projectCalls> {
  const { decoder, jobs, reach, project, isWatched, emit } = parts;

  /** The open project stays open unless the next one could be made ready. */
  async function switchProject(
    path: string | null,
    create: boolean,
    prepare?: (next: OpenProject) => Promise<void>,
  ) {
    const isOpen = path !== null && parts.current?.session.file.path === resolve(path);
    const next: OpenProject = isOpen
      ? project()
      : openProject(path, create, decoder, (event) => parts.current === next && emit(event));
    try {
      await prepare?.(next);
    } catch (error) {
      if (!isOpen) await next.session.close();
      throw error;
    }
    if (!isOpen) await closeProject();
    parts.current = next;
    emit({ type: "project", project: next.session.snapshot(jobs.current) });
  }

  async function closeProject() {
    await jobs.cancel();
    const closing = parts.current;
    parts.current = null;
    await closing?.session.close();
  }

  /** Counting may go on behind the first pictures. Whatever needs the count waits for it, and reports a failure. */
  const countFrames = ({ files }: OpenProject, video: number) =>
    void files.counted(video).catch(() => undefined);

  async function open(path: string) {
    // A video is read first, so that a wrong file leaves no project behind.
    const probe = isProject(path) ? null : await decoder.probe(path, { exact: false, cacheIndex: true });
    const projectPath = probe ? projectFor(path, probe.fingerprint) : path;
    await switchProject(projectPath, probe !== null, async ({ session, files }) => {
      try {
        session.file.lock();
      } catch (error) {
        // A read-only project can still be looked at, exported and copied.
        if (!describeError(error).startsWith(SAVE_FAILED)) throw error;
      }
      if (probe) session.keepView({ ...session.view, video: (await files.add(path, probe)).key });
    });
    for (const { key } of project().session.file.all("video")) countFrames(project(), key);
    await rememberProject(projectPath);
  }

  parts.onClose(closeProject);

  return {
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
    currentProject: () => parts.current?.session.snapshot(jobs.current) ?? null,
    recentProjects: async () =>
      (await recentProjects()).filter(({ path }) => reach.wasChosen ?? reach.includes(path)),
    saveCopy({ path, force }) {
      if (resolve(path) === project().session.file.path)
        throw new UserError("That is the project itself. Choose another name.");
      return saveCopy(project(), path, force);
    },
    checkSaving: () => project().session.file.lock(),
    async restoreBackup({ path }) {
      if (parts.current?.session.file.path === resolve(path)) {
        await closeProject();
        emit({ type: "project", project: null });
      }
      return restoreBackup(path);
    },
    async addVideo({ path }) {
      const { files } = project();
      const added = await files.add(path);
      if (isWatched()) countFrames(project(), added.key);
      const { key, name, warning } = isWatched() ? added : await files.counted(added.key);
      return { key, name, warning };
    },
    forgetVideo: ({ video }) => project().session.forgetVideo(video),
    relinkVideo: ({ video, path }) => project().files.relink(video, path),
    describe: async ({ path }) => ({ videos: await describe(path, decoder) }),
    browse: ({ path }) => browse(path, reach),

    readChunks: ({ keys }) => keys.map((key) => project().session.readChunk(key)),
    edit: (edit) => project().session.edit(edit),
    undo: () => project().session.travel("undo"),
    redo: () => project().session.travel("redo"),
    saveView: (view) => project().session.keepView(view),
    readSettings,
    saveSettings,

    cancelJob: () => jobs.cancel(),
  };
}
