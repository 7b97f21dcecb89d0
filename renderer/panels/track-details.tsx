import { estimateVisibility } from "../../shared/project/frame-boxes.ts";
import { CLASS_ATTRIBUTE } from "../../shared/project/labels.ts";
import type { Attribute, AttributeValue, Label, Track } from "../../shared/project/records.ts";
import { fromFrame, holds, oneFrame } from "../../shared/range.ts";
import { runCommand } from "../commands/command.ts";
import { toggleIgnore, toggleOccluded } from "../commands/flag.ts";
import { Check, CommitInput, Empty, IdChip } from "../controls/fields.tsx";
import { focusStage } from "../stage/focus-stage.ts";
import { apply } from "../state/editing.ts";
import { captionOf, tracksOf, type Scene } from "../state/scene.ts";
import { useApp } from "../state/store.ts";

const SIDES = { x: "Left", y: "Top", width: "Width", height: "Height" } as const;
const SOURCES = { drawn: "Keyframe", imported: "Imported", tracked: "Tracked", interpolated: "Interpolated" };

/** Values that a track brought from another label. They are exported, so they must be seen. */
function strayAttributes({ attributes, states }: Track, label: Label | undefined): Attribute[] {
  const known = [CLASS_ATTRIBUTE, ...(label?.attributes ?? []).map(({ name }) => name)];
  const strays = [...states, ...attributes].filter(({ name }) => !known.includes(name));
  return [...new Map(strays.map((stray) => [stray.name, stray])).values()].map((stray) => ({
    name: stray.name,
    type: "text",
    choices: [],
    changesOverTime: "first" in stray,
  }));
}

function AttributeField({ attribute, tracks }: { attribute: Attribute; tracks: Track[] }) {
  const { name, type, choices, changesOverTime } = attribute;
  const frame = useApp((state) => (changesOverTime ? state.frame : 1));
  const range = useApp((state) => state.range);
  const valueOf = (track: Track) =>
    (changesOverTime ? track.states.filter((state) => holds(state, frame)) : track.attributes).find(
      (other) => other.name === name,
    )?.value;
  const value = tracks.every((track) => valueOf(track) === valueOf(tracks[0]!))
    ? valueOf(tracks[0]!)
    : undefined;
  const set = (next: AttributeValue) =>
    void apply({
      type: "setAttribute",
      tracks: tracks.map(({ key }) => key),
      name,
      value: next === "" ? null : type === "number" ? Number(next) : next,
      range: changesOverTime ? (range ?? fromFrame(frame)) : undefined,
    });
  const choose = (next: AttributeValue) => {
    set(next);
    focusStage();
  };
  const text = `${value ?? ""}`;
  return (
    <label
      className="detail"
      title={changesOverTime ? "Applies from this frame on, or to the selected range" : undefined}
    >
      <span className="truncate">{name}</span>
      {type === "flag" && (
        <input type="checkbox" checked={value === true} onChange={({ target }) => choose(target.checked)} />
      )}
      {(type === "text" || type === "number") && (
        <CommitInput type={type} step="any" value={text} onCommit={set} />
      )}
      {type === "choice" && (
        <select value={text} onChange={({ target }) => choose(target.value)}>
          {[...new Set(["", ...choices, text])].map((choice) => (
            <option key={choice}>{choice}</option>
          ))}
        </select>
      )}
    </label>
  );
}

function BoxDetails({ scene, track }: { scene: Scene; track: Track }) {
  const shown = useApp((state) => state.shown);
  const range = useApp((state) => state.range);
  const box = shown?.boxes.find((placed) => placed.track.key === track.key)?.box;
  if (!shown || !box) return <p className="hint">It has no box in this frame.</p>;
  const { frame } = shown;
  const setVisibility = (text: string) =>
    void apply({
      type: "setProperties",
      tracks: [track.key],
      range: range ?? oneFrame(frame),
      properties: { visibility: text === "" ? null : Number(text) },
    });
  return (
    <>
      <h3>
        Frame {frame} · {SOURCES[box.source]}
        {box.score !== null && ` · score ${box.score.toFixed(2)}`}
      </h3>
      <div className="sides">
        {(Object.keys(SIDES) as (keyof typeof SIDES)[]).map((side) => (
          <label key={side}>
            <small>{SIDES[side]}</small>
            <CommitInput
              type="number"
              step="any"
              required
              value={`${Number(box[side].toFixed(1))}`}
              onCommit={(text) =>
                void apply({ type: "setBox", track: track.key, frame, box: { ...box, [side]: Number(text) } })
              }
            />
          </label>
        ))}
      </div>
      <label
        className="detail"
        title="From 0 to 1, for this frame or the selected range. Left empty, it is estimated."
      >
        <span>Visibility</span>
        <CommitInput
          type="number"
          min={0}
          max={1}
          step="any"
          placeholder={`${estimateVisibility(box, shown.boxes, scene.video).toFixed(2)}, estimated`}
          value={box.visibility === null || box.visibility < 0 ? "" : `${box.visibility}`}
          onCommit={setVisibility}
        />
      </label>
      <div className="row">
        <Check label="Occluded" checked={box.occluded} onChange={() => runCommand(toggleOccluded)} />
        <Check label="Ignore" checked={box.ignore} onChange={() => runCommand(toggleIgnore)} />
      </div>
    </>
  );
}

export function TrackDetails({ scene }: { scene: Scene }) {
  const selection = useApp((state) => state.selection);
  const tracks = tracksOf(scene, selection);
  const [first] = tracks;
  if (!first)
    return (
      <Empty title="Nothing is selected">
        <p>Click a box or a lane to see its label, box and attributes.</p>
      </Empty>
    );
  const label = tracks.every((track) => track.label === first.label)
    ? scene.labels.get(first.label)
    : undefined;
  return (
    <div className="details">
      <div className="row">
        {tracks.length === 1 && <IdChip id={first.id} />}
        <strong className="truncate">
          {tracks.length === 1 ? captionOf(scene, first) : `${tracks.length} tracks`}
        </strong>
      </div>
      <label className="detail">
        <span>Label</span>
        <select
          value={label?.key ?? ""}
          onChange={({ target }) => {
            void apply({ type: "setLabel", tracks: selection, label: Number(target.value) });
            focusStage();
          }}
        >
          {!label && <option value="">Mixed</option>}
          {[...scene.labels.values()].map(({ key, name }) => (
            <option key={key} value={key}>
              {name}
            </option>
          ))}
        </select>
      </label>
      {[...(label?.attributes ?? []), ...(tracks.length === 1 ? strayAttributes(first, label) : [])].map(
        (attribute) => (
          <AttributeField key={attribute.name} attribute={attribute} tracks={tracks} />
        ),
      )}
      {tracks.length === 1 && <BoxDetails scene={scene} track={first} />}
    </div>
  );
}
