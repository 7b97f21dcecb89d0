import { PROJECT_EXTENSION } from "../../shared/project/records.ts";
import { ask } from "../dialogs/ask.tsx";
import { engine } from "../engine.ts";
import { UNDO } from "./editing.ts";
import { announce, announceReport } from "./notices.ts";
import { showVideo } from "./project.ts";
import { saveViewNow } from "./saved-view.ts";
import { getState, setState } from "./store.ts";

export const fileName = (path: string): string => path.split(/[\\/]/).findLast(Boolean) ?? path;

/** The folder of the open project, ending in its separator. */
export const projectFolder = (): string | undefined => getState().project?.path?.replace(/[^\\/]*$/, "");

/** Leaves the open project for whatever `change` opens, asking first if that would stop a job. */
export async function leaveProject(what: string, change: () => Promise<void>): Promise<boolean> {
  const { job } = getState();
  if (
    job &&
    !(await ask(`${job.title} is still running. What it has done so far is kept.`, [
      { title: "Stop it and go on", value: true },
    ]))
  )
    return false;
  setState({ opening: what, playing: false, notice: null });
  try {
    await saveViewNow();
    await change();
    return true;
  } finally {
    setState({ opening: null });
  }
}

export const openPath = (path: string): Promise<boolean> =>
  leaveProject(`Opening ${fileName(path)}`, () => engine.open({ path }));

export async function addVideo(path: string): Promise<void> {
  const { key, name } = await engine.addVideo({ path });
  showVideo(key);
  announce({ kind: "done", text: `${name} is in the project` });
}

export async function importTracks(path: string): Promise<void> {
  const { scene } = getState();
  if (!scene) return;
  const existing =
    scene.tracks.length === 0
      ? "renumber"
      : await ask(
          `${scene.video.name} already has tracks. If the file's are added, any whose ID is taken gets a new one.`,
          [
            { title: "Add to them", value: "renumber" as const },
            { title: "Replace them", value: "replace" as const },
          ],
        );
  if (existing) announceReport(await engine.importFile({ path, video: scene.video.key, existing }), UNDO);
}

/** A dropped project opens; annotations are imported; a video joins the open project, or opens its own. */
export async function takeDropped(path: string): Promise<void> {
  const { project, scene } = getState();
  if (scene && /\.(txt|csv)$/i.test(path)) await importTracks(path);
  else if (project && !path.toLowerCase().endsWith(PROJECT_EXTENSION)) await addVideo(path);
  else await openPath(path);
}
