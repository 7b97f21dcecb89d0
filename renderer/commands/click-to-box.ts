import { engine } from "../engine.ts";
import { fetchBox } from "../state/chunks.ts";
import { apply } from "../state/editing.ts";
import { outline } from "../state/following.ts";
import { setState } from "../state/store.ts";
import { defineCommand } from "./command.ts";

export const clickToBox = defineCommand({
  id: "clickToBox",
  title: "Click to box",
  keys: ["W"],
  needs: "video",
  when: ({ scene }) => scene.video.path !== null,
  isOn: ({ tool }) => tool.kind === "draw" && tool.snaps === true,
  async run({ tool, scene }) {
    if (tool.kind === "draw" && tool.snaps) return setState({ tool: { kind: "select" } });
    setState({
      tool: { kind: "draw", track: tool.kind === "draw" ? tool.track : undefined, snaps: true },
      playing: false,
    });
    await engine.prepareOutline({ video: scene.video.key });
  },
});

export const tightenBox = defineCommand({
  id: "tighten",
  title: "Tighten this box",
  keys: ["Shift+K"],
  needs: "track",
  when: ({ scene }) => scene.video.path !== null,
  edits: true,
  async run({ track, frame }) {
    const loose = await fetchBox(track, frame);
    const box = loose && (await outline(track.video, frame, loose));
    if (box) await apply({ type: "setBox", track: track.key, frame, box });
  },
});
