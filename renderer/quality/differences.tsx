import { ArrowRight } from "lucide-react";
import { useState } from "react";
import type { ReferenceComparison } from "../../shared/calls/quality.ts";
import type { Difference } from "../../shared/metrics/differences.ts";
import { lengthOf } from "../../shared/range.ts";
import { Button } from "../controls/command-button.tsx";
import { IdChip, Segments } from "../controls/fields.tsx";
import { ShortList } from "../controls/short-list.tsx";
import type { Scene } from "../state/scene.ts";
import { pointOut } from "../state/spotlight.ts";

function show({ tracks }: Scene, difference: Difference): void {
  const keysOf = (...ids: number[]) => tracks.filter(({ id }) => ids.includes(id)).map(({ key }) => key);
  const middle = difference.first + (lengthOf(difference) >> 1);
  const still = { loop: null, outlines: [] };
  if (difference.kind === "switch") return pointOut(middle, keysOf(difference.from, difference.to), still);
  if (difference.kind === "extra") return pointOut(middle, keysOf(difference.id), still);
  const { place, referenceId } = difference;
  pointOut(middle, [], { ...still, outlines: [{ ...place, text: `reference ${referenceId}` }] }, [place]);
}

function Words({ difference }: { difference: Difference }) {
  if (difference.kind === "missed") return <>No box on reference {difference.referenceId}</>;
  if (difference.kind === "extra")
    return (
      <>
        <IdChip id={difference.id} /> matches nothing
      </>
    );
  return (
    <>
      <IdChip id={difference.from} /> <ArrowRight aria-label="to" /> <IdChip id={difference.to} /> on
      reference {difference.referenceId}
    </>
  );
}

export function Differences({ scene, comparison }: { scene: Scene; comparison: ReferenceComparison }) {
  const [kind, setKind] = useState<Difference["kind"]>("switch");
  const { IDSW, FN, FP } = comparison.metrics;
  const listed = comparison.differences.filter((difference) => difference.kind === kind);
  const grouped = (number: number) => number.toLocaleString("en", { notation: "compact" });
  return (
    <>
      <Segments
        label="Kind of difference"
        value={kind}
        options={{
          switch: `Switches ${grouped(IDSW)}`,
          missed: `Missed ${grouped(FN)}`,
          extra: `Extra ${grouped(FP)}`,
        }}
        onChange={setKind}
      />
      <ShortList key={kind} label="Differences" items={listed}>
        {(difference) => (
          <Button className="entry" onClick={() => show(scene, difference)}>
            <span className="row grow">
              <Words difference={difference} />
            </span>
            <span className="quiet">{[...new Set([difference.first, difference.last])].join("–")}</span>
          </Button>
        )}
      </ShortList>
    </>
  );
}
