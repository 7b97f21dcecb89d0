import { colourOf, INK } from "../controls/theme.ts";

export type Cell = [row: number, column: number];

/** From unlike to alike: five stops of the viridis scale, which stays ordered for every kind of colour vision. */
const STOPS = ["#440154", "#3b528b", "#21918c", "#5ec962", "#fde725"];
export const SCALE = `linear-gradient(to right, ${STOPS.join()})`;

/** In cells: the room for the IDs, and the fewest that the drawing is scaled for. */
const [MARGIN, FEWEST] = [1.6, 12];

function shade(value: number): string {
  const place = value * (STOPS.length - 1);
  const lower = Math.min(Math.floor(place), STOPS.length - 2);
  return `color-mix(in oklab, ${STOPS[lower]}, ${STOPS[lower + 1]} ${Math.round((place - lower) * 100)}%)`;
}

export function SimilarityMatrix(props: {
  ids: number[];
  cells: number[][];
  chosen: Cell;
  onChoose: (cell: Cell) => void;
}) {
  const { ids, cells, chosen, onChoose } = props;
  const unit = Math.max(1, FEWEST / ids.length);
  const margin = MARGIN / unit;
  const side = ids.length + margin;
  const onKeyDown = ({ key }: { key: string }) => {
    const move = (at: number, less: string, more: string) =>
      (at + ids.length - +(key === less) + +(key === more)) % ids.length;
    onChoose([move(chosen[0], "ArrowUp", "ArrowDown"), move(chosen[1], "ArrowLeft", "ArrowRight")]);
  };
  return (
    <svg
      className="matrix"
      role="group"
      aria-label="Similarity matrix"
      tabIndex={0}
      viewBox={`${-margin} ${-margin} ${side} ${side}`}
      fontSize={Math.min(0.62, 0.3 + ids.length / 80) / unit}
      onKeyDown={onKeyDown}
    >
      {ids.map((id, at) => (
        <g key={id} fill={colourOf(id)} dominantBaseline="central">
          <text x={-0.2 / unit} y={at + 0.5} textAnchor="end">
            {id}
          </text>
          <text transform={`translate(${at + 0.5} ${-0.2 / unit}) rotate(-90)`}>{id}</text>
        </g>
      ))}
      {cells.flatMap((values, row) =>
        values.map((value, column) => (
          <rect
            key={`${row} ${column}`}
            {...{ x: column, y: row, width: 0.96, height: 0.96 }}
            style={{ fill: shade(value) }}
            onClick={() => onChoose([row, column])}
          >
            <title>{`${ids[row]} and ${ids[column]}: ${Math.round(value * 100)}%`}</title>
          </rect>
        )),
      )}
      <path
        d={`M${chosen[1]} ${chosen[0]}h.96v.96h-.96z`}
        fill="none"
        stroke={INK.text}
        strokeWidth={3}
        vectorEffect="non-scaling-stroke"
      />
    </svg>
  );
}
