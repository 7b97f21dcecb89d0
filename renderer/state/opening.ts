import { isProjectPath } from "../../shared/project/records.ts";
import { ask } from "../dialogs/ask.tsx";
import { showImportDialog } from "../exchange/import-dialog.tsx";
import { engine } from "../engine.ts";
import { announce } from "./notices.ts";
import { showVideo } from "./project.ts";
import { changeSettings } from "./settings.ts";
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
    await change();
    return true;
  } finally {
    setState({ opening: null });
  }
}

/** Annotations, such as a dataset's folder, cannot be opened, so they are offered for import. */
export async function openPath(path: string): Promise<boolean> {
  try {
    return await leaveProject(`Opening ${fileName(path)}`, () => engine.open({ path }));
  } catch (error) {
    if (isProjectPath(path) || (await engine.kindOfPath({ path })) === "other") throw error;
    await showImportDialog([path]);
    return false;
  }
}

export async function addVideo(path: string): Promise<void> {
  const { key, name } = await engine.addVideo({ path });
  showVideo(key);
  announce({ kind: "done", text: `${name} is in the project` });
}

/** The model is then the one that its job uses. */
async function addModel(path: string): Promise<void> {
  announce({ kind: "done", text: `Reading ${fileName(path)}…` });
  const { id, title, job } = await engine.addModel({ path });
  changeSettings(job === "detect" ? { model: id } : { follower: id });
  announce({
    kind: "done",
    text: `${title} is ready, and chosen for ${job === "detect" ? "auto-track" : "following"}`,
  });
}

/** A project may be the next one to work on, or a colleague's part of this one. */
async function takeProject(path: string): Promise<void> {
  const { project, scene } = getState();
  const choices = [
    { title: "Open it", value: openPath },
    { title: "Import its tracks", value: (other: string) => showImportDialog([other]) },
  ];
  const take =
    scene && path !== project?.path
      ? await ask<(path: string) => Promise<unknown>>(`${fileName(path)} is another project.`, choices)
      : openPath;
  await take?.(path);
}

/** Opens or adds whatever pictures the path has. True where it has annotations that are still to be imported. */
async function takeFootage(path: string): Promise<boolean> {
  const kind = await engine.kindOfPath({ path });
  const isOpen = getState().project !== null;
  if (kind === "annotations" || (kind === "sequence" && isOpen)) return true;
  if (isOpen) await addVideo(path);
  // A sequence that was dropped before opens with the work that was done on it.
  else if (await openPath(path)) return kind === "sequence" && getState().scene?.tracks.length === 0;
  return false;
}

/** Models are taken in, and annotations imported together; a video joins the open project, or opens its own. */
export async function takeDropped(dropped: string[]): Promise<void> {
  const annotations: string[] = [];
  for (const path of dropped) {
    if (/\.(onnx|safetensors|pth|pt|pth\.tar)$/i.test(path)) await addModel(path);
    else if (isProjectPath(path)) await takeProject(path);
    else if (await takeFootage(path)) annotations.push(path);
  }
  if (annotations.length > 0) await showImportDialog(annotations);
}
