/**
 * The cheapest one-to-one pairing of rows with columns: the column for each row, or -1.
 *
 * `cost` is row-major and is left as it is. Infinity (or NaN) forbids a pair. As many pairs as possible are
 * made, whatever they cost, so a pair that is worse than none must be forbidden, or cost 0 among negative costs.
 */
export function assign(rows: number, columns: number, cost: Float64Array): Int32Array {
  const allowed = withForbiddenPriced(rows, columns, cost);
  const chosen =
    rows <= columns
      ? pairEveryRow(rows, columns, allowed).columnOf
      : pairEveryRow(columns, rows, transposed(rows, columns, allowed)).rowOf;
  if (allowed === cost) return chosen;
  return chosen.map((column, row) => (column >= 0 && cost[row * columns + column]! < Infinity ? column : -1));
}

/** Prices forbidden pairs so that one more of them outweighs any saving on the others. */
function withForbiddenPriced(rows: number, columns: number, cost: Float64Array): Float64Array {
  let lowest = 0;
  let highest = 0;
  let anyForbidden = false;
  for (let at = 0; at < rows * columns; at++) {
    const value = cost[at]!;
    if (!(value < Infinity)) anyForbidden = true;
    else if (value < lowest) lowest = value;
    else if (value > highest) highest = value;
  }
  if (lowest === -Infinity) throw new RangeError("A cost of -Infinity has no cheapest pairing.");
  if (!anyForbidden) return cost;
  const price = highest + (highest - lowest || 1) * (Math.min(rows, columns) + 1);
  const priced = cost.slice(0, rows * columns);
  for (let at = 0; at < priced.length; at++) if (!(priced[at]! < Infinity)) priced[at] = price;
  return priced;
}

function transposed(rows: number, columns: number, cost: Float64Array): Float64Array {
  const result = new Float64Array(rows * columns);
  for (let row = 0; row < rows; row++) {
    for (let column = 0; column < columns; column++)
      result[column * rows + row] = cost[row * columns + column]!;
  }
  return result;
}

/**
 * Shortest augmenting paths (Crouse, 2016), for no more rows than columns.
 * The order of the scan and of the sums decides ties. It is SciPy's, on which TrackEval's counts depend.
 */
function pairEveryRow(rows: number, columns: number, cost: Float64Array) {
  const columnOf = new Int32Array(rows).fill(-1);
  const rowOf = new Int32Array(columns).fill(-1);
  const rowPrice = new Float64Array(rows);
  const columnPrice = new Float64Array(columns);
  const distance = new Float64Array(columns);
  const cameFrom = new Int32Array(columns);
  // Columns not yet reached come first, and those reached collect behind them.
  const queue = new Int32Array(columns);

  for (let start = 0; start < rows; start++) {
    for (let at = 0; at < columns; at++) {
      queue[at] = columns - 1 - at;
      distance[at] = Infinity;
    }
    let open = columns;
    let length = 0;
    let end = -1;
    for (let row = start; row !== -1; row = rowOf[end]!) {
      const offset = row * columns;
      const price = rowPrice[row]!;
      let nearest = Infinity;
      let nearestAt = 0;
      for (let at = 0; at < open; at++) {
        const column = queue[at]!;
        const through = length + cost[offset + column]! - price - columnPrice[column]!;
        let best = distance[column]!;
        if (through < best) {
          distance[column] = best = through;
          cameFrom[column] = row;
        }
        if (best < nearest || (best === nearest && rowOf[column] === -1)) {
          nearest = best;
          nearestAt = at;
        }
      }
      length = nearest;
      end = queue[nearestAt]!;
      queue[nearestAt] = queue[--open]!;
      queue[open] = end;
    }

    rowPrice[start]! += length;
    for (let at = open + 1; at < columns; at++) {
      const column = queue[at]!;
      const slack = length - distance[column]!;
      rowPrice[rowOf[column]!]! += slack;
      columnPrice[column]! -= slack;
    }
    while (end !== -1) {
      const row = cameFrom[end]!;
      const released = columnOf[row]!;
      rowOf[end] = row;
      columnOf[row] = end;
      end = released;
    }
  }
  return { columnOf, rowOf };
}
