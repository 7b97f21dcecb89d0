export interface Link {
  row: number;
  column: number;
  /** A whole number above 0. */
  weight: number;
}

/**
 * The greatest total weight of links that share no row and no column.
 *
 * `assign` would need a cell for every two tracks of a video, where each track meets only a few others.
 * This searches along the links alone, so that its cost follows their number.
 */
export function heaviestPairing(links: Link[]): number {
  const linksOf: Link[][] = [];
  for (const link of links) (linksOf[link.row] ??= []).push(link);
  const columns = links.reduce((most, { column }) => Math.max(most, column + 1), 0);
  const held = new Array<Link | undefined>(linksOf.length);
  const holder = new Int32Array(columns).fill(-1);
  // A row's profit and a column's price cover every link between them, and equal a link that is held.
  const profit = new Float64Array(linksOf.length);
  const price = new Float64Array(columns);

  linksOf.forEach((own, start) => {
    profit[start] = own.reduce((most, { column, weight }) => Math.max(most, weight - price[column]!), 0);
    const open = new Map<number, { loss: number; link: Link }>();
    const reached = new Map<number, { loss: number; link: Link }>();
    // The chain of displaced rows ends at a free column, or with a row that gives up its profit and goes without.
    let ending: { loss: number; row: number; link?: Link } = { loss: Infinity, row: start };

    for (let row = start, loss = 0; ;) {
      if (loss + profit[row]! < ending.loss) ending = { loss: loss + profit[row]!, row };
      for (const link of linksOf[row]!) {
        const through = loss + profit[row]! + price[link.column]! - link.weight;
        if (through >= ending.loss || reached.has(link.column)) continue;
        if (holder[link.column] === -1) ending = { loss: through, row, link };
        else if (through < (open.get(link.column)?.loss ?? Infinity))
          open.set(link.column, { loss: through, link });
      }
      let nearest;
      for (const step of open.values()) if (step.loss < (nearest ?? ending).loss) nearest = step;
      if (!nearest) break;
      open.delete(nearest.link.column);
      reached.set(nearest.link.column, nearest);
      row = holder[nearest.link.column]!;
      loss = nearest.loss;
    }

    profit[start] -= ending.loss;
    for (const [column, { loss }] of reached) {
      profit[holder[column]!]! -= ending.loss - loss;
      price[column]! += ending.loss - loss;
    }
    for (let { row, link } = ending; ; row = link.row) {
      const released = held[row];
      held[row] = link;
      if (link) holder[link.column] = row;
      if (!released) break;
      link = reached.get(released.column)!.link;
    }
  });
  return held.reduce((sum, link) => sum + (link?.weight ?? 0), 0);
}
