import type { PartPreview } from "../../shared/calls/exchange.ts";
import { count } from "../../shared/edits/wording.ts";
import type { Existing } from "../../shared/exchange/place-tracks.ts";
import { Field, Segments } from "../controls/fields.tsx";

const HINTS: Record<Existing, string> = {
  renumber: "An incoming track whose ID is taken gets a new one.",
  join: "An incoming track joins the one that has its ID.",
  stitch:
    "An incoming track joins the one that its boxes overlap, and takes that ID. Others get a new ID if theirs is taken.",
  replace: "The tracks here are removed first. Undo brings them back.",
};
const REPLACE_IN_RANGE = "Only the chosen frames are replaced, and tracks are stitched at both ends.";

export const total = (parts: PartPreview[], fact: "tracks" | "boxes" | "present" | "colliding"): number =>
  parts.reduce((sum, part) => sum + part[fact], 0);

interface Props {
  parts: PartPreview[];
  existing: Existing;
  hasRange: boolean;
  onChange: (existing: Existing) => void;
}

/** Asks what becomes of the tracks that are there already. */
export function ExistingField({ parts, existing, hasRange, onChange }: Props) {
  const colliding = total(parts, "colliding");
  const isReplacing = existing === "replace";
  return (
    <>
      <Field label="Other tracks" hint={isReplacing && (hasRange ? REPLACE_IN_RANGE : HINTS.replace)}>
        <Segments
          label="Other tracks"
          value={isReplacing ? "replace" : "add"}
          onChange={(way) => onChange(way === "add" ? "renumber" : "replace")}
          options={{ add: "Add to them", replace: "Replace them" }}
        />
      </Field>
      {!isReplacing && (
        <Field
          label="Identities"
          hint={`${colliding > 0 ? `${count(colliding, "ID is", "IDs are")} taken.` : "No ID is taken."} ${HINTS[existing]}`}
        >
          <Segments
            label="Identities"
            value={existing}
            onChange={onChange}
            options={{ renumber: "Keep apart", join: "Join by ID", stitch: "Stitch" }}
          />
        </Field>
      )}
    </>
  );
}
