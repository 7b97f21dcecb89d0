export const SEQINFO =
  "[Sequence]\nname=hall\nimDir=img1\nframeRate=25\nseqLength=50\nimWidth=640\nimHeight=480\nimExt=.jpg\n";

/** MOT rows of two people who walk side by side, with `columns` after each box. */
function walkers(idOf: (person: number) => number, columns: string): string {
  const rowsOf = (frame: number) =>
    [0, 1].map(
      (person) => `${frame},${idOf(person)},${20 + 3 * frame},${40 + 200 * person},40,100,${columns}\n`,
    );
  return Array.from({ length: 50 }, (_, index) => rowsOf(index + 1))
    .flat()
    .join("");
}

export const GROUND_TRUTH = walkers((person) => [7, 12][person]!, "1,1,1");
export const DETECTIONS = walkers(() => -1, "0.95,-1,-1,-1");
