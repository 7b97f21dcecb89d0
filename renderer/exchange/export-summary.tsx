import { CircleCheck, TriangleAlert } from "lucide-react";
import { useCallback } from "react";
import type { ExportChoice } from "../../shared/calls/exchange.ts";
import { count } from "../../shared/edits/wording.ts";
import { useLoaded } from "../controls/use-loaded.ts";
import { engine } from "../engine.ts";

/** Reviewing a long video takes minutes, and would slow the export and all that follows it. */
const DOUBT_SECONDS = 1.5;

/** What the export would hold, and what is still open in it. */
export function ExportSummary({ choice }: { choice: ExportChoice }) {
  const { value: check } = useLoaded(
    useCallback(
      () => engine.checkExport({ ...choice, withDoubts: true, doubtSeconds: DOUBT_SECONDS }),
      [choice],
    ),
  );
  if (!check) return <p className="export-summary quiet">Counting…</p>;
  const { frames, tracks, unchecked, doubts, warnings } = check;
  return (
    <>
      <p className="export-summary" role="status">
        <strong className="grow">
          {count(tracks, "track")} in {count(frames, "frame")}
        </strong>
        <Finding
          open={unchecked}
          text={unchecked > 0 ? `${count(unchecked, "track")} not checked` : "All checked"}
        />
        {doubts === null ? (
          <span className="quiet" title="The Review tab goes through the whole video">
            Doubts not counted
          </span>
        ) : (
          <Finding open={doubts} text={doubts > 0 ? count(doubts, "strong doubt") : "No strong doubts"} />
        )}
      </p>
      {warnings.map((warning) => (
        <p key={warning} className="warning">
          <TriangleAlert /> {warning}
        </p>
      ))}
    </>
  );
}

const Finding = ({ open, text }: { open: number; text: string }) => (
  <span className={`row ${open > 0 ? "open" : "good"}`}>
    {open > 0 ? <TriangleAlert /> : <CircleCheck />} {text}
  </span>
);
