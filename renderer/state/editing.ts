import type { Choice, Edit } from "../../shared/edits/edit.ts";
import { ask } from "../dialogs/ask.tsx";
import { engine } from "../engine.ts";
import { announce, showError, type Action } from "./notices.ts";
import { goTo } from "./playhead.ts";
import { showVideo } from "./project.ts";
import { select } from "./selection.ts";
import { present } from "./shown.ts";
import { getState, setState } from "./store.ts";

/** These show plainly on the stage and come by the hundred, so announcing them would drown the rest. */
const UNANNOUNCED: Edit["type"][] = ["draw", "setBox"];

export const UNDO: Action = { title: "Undo", run: () => void travel("undo").catch(showError) };

export const offer = ({ title, edit }: Choice): Action => ({ title, run: () => void apply(edit) });

async function saving<T>(write: () => Promise<T>): Promise<T> {
  setState(({ saving }) => ({ saving: saving + 1 }));
  try {
    const result = await write();
    setState({ saveFailure: null });
    return result;
  } finally {
    setState(({ saving }) => ({ saving: saving - 1 }));
  }
}

/** Makes an edit, asking whatever it needs to. Resolves true once it is saved and on the stage. */
export async function applyOrThrow(edit: Edit): Promise<boolean> {
  const result = await saving(() => engine.edit(edit));
  if ("question" in result) {
    const answer = await ask(
      result.question,
      result.choices.map(({ title, edit: value }) => ({ title, value })),
    );
    return answer ? applyOrThrow(answer) : false;
  }
  if (result.select) select(result.select);
  setState({
    reach: result.reach && "track" in edit && edit.track ? { ...result.reach, track: edit.track } : null,
  });
  // An older notice must go in any case: its Undo would now take back something else.
  if (UNANNOUNCED.includes(edit.type)) setState({ notice: null });
  else
    announce({
      kind: "done",
      text: result.title,
      actions: [...(result.next ? [offer(result.next)] : []), UNDO],
    });
  await present();
  return true;
}

export const apply = (edit: Edit): Promise<boolean> =>
  applyOrThrow(edit).catch((error: unknown) => {
    showError(error);
    return false;
  });

/** Undoes or redoes a step, and goes to where it took place, so that nothing changes out of sight. */
export async function travel(direction: "undo" | "redo"): Promise<void> {
  const { undo } = getState().history;
  if (
    direction === "undo" &&
    undo?.long &&
    !(await ask(`Undo “${undo.title}”? Redo brings it back.`, [{ title: "Undo it", value: true }]))
  )
    return;
  const step = await saving(() => engine[direction]());
  if (!step) return;
  if (step.video !== null && step.video !== getState().scene?.video.key) showVideo(step.video);
  if (step.frame !== null) goTo(step.frame);
  setState({ reach: null });
  announce({ kind: "done", text: `${direction === "undo" ? "Undone" : "Redone"}: ${step.title}` });
  await present();
}
