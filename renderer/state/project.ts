import type { EngineEvent, ProjectSnapshot } from "../../shared/contract.ts";
import { RecordSet, type RecordReader } from "../../shared/project/record-set.ts";
import type { Change, Key } from "../../shared/project/records.ts";
import { forgetChunks } from "./chunks.ts";
import { placeIn, restoreView } from "./saved-view.ts";
import { buildScene } from "./scene.ts";
import { getState, setState, START_PLACE, type State } from "./store.ts";

let saved = new RecordSet();
let provisional: Change[] = [];

export const savedRecords = (): RecordReader => saved;

export function onEngineEvent(event: EngineEvent): void {
  if (event.type === "project") return showProject(event.project);
  if (event.type === "job")
    return setState({ job: event.job, device: event.job?.device ?? getState().device });
  if (event.type === "provisional") provisional = event.changes;
  else saved.apply(event.changes);
  setState({
    ...withVideo(getState().scene?.video.key),
    ...(event.type === "changed" && { history: event.history }),
  });
}

export function showProject(snapshot: ProjectSnapshot | null): void {
  saved = new RecordSet();
  saved.apply(snapshot?.records ?? []);
  provisional = snapshot?.provisional ?? [];
  forgetChunks();
  setState({
    project: null,
    scene: null,
    shown: null,
    saveFailure: null,
    activeLabel: null,
    brightness: 1,
    contrast: 1,
  });
  const video = restoreView(snapshot?.view ?? {});
  if (snapshot)
    setState({
      project: { name: snapshot.name, path: snapshot.path },
      history: snapshot.history,
      job: snapshot.job,
      ...withVideo(video),
    });
}

export const showVideo = (key: Key): void => setState(withVideo(key));

/** The state with this video open, or the first if it is gone, and nothing pointing at what no longer exists. */
function withVideo(key: Key | undefined): Partial<State> {
  const state = getState();
  const inOrder = <T extends { key: Key }>(records: T[]) => records.sort((a, b) => a.key - b.key);
  const [videos, labels] = [inOrder(saved.all("video")), inOrder(saved.all("label"))];
  const video = videos.find((other) => other.key === key) ?? videos[0];
  if (!video) return { videos, labels, scene: null, shown: null, playing: false, ...START_PLACE };

  const scene = buildScene(saved, provisional, video);
  const isSame = video.key === state.scene?.video.key;
  const place = isSame ? state : placeIn(video.key);
  const selection = place.selection.filter((track) => scene.track.has(track));
  return {
    ...(!isSame && {
      ...place,
      shown: null,
      playing: false,
      tool: { kind: "select" },
      activeRegion: null,
      spotlight: null,
      spot: null,
      reference: null,
    }),
    videos,
    labels,
    scene,
    frame: Math.min(place.frame, video.frames),
    selection: selection.length === place.selection.length ? place.selection : selection,
    activeLabel: labels.find((label) => label.key === state.activeLabel)?.key ?? labels[0]?.key ?? null,
  };
}
