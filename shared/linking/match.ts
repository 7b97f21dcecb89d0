import { assign } from "../assignment.ts";

export interface Offer<End> {
  left: End;
  right: End;
  /** Above 0. */
  gain: number;
}

/** The offers with the greatest total gain that use no end twice. Groups that share no end are solved apart. */
export function match<End>(offers: Offer<End>[]): Offer<End>[] {
  const parents = offers.map((_, index) => index);
  function root(index: number): number {
    while (parents[index] !== index) index = parents[index] = parents[parents[index]!]!;
    return index;
  }
  const lastOffer = new Map<End, number>();
  function unite(end: End, index: number): void {
    parents[root(lastOffer.get(end) ?? index)] = index;
    lastOffer.set(end, index);
  }
  offers.forEach(({ left, right }, index) => {
    unite(left, index);
    unite(right, index);
  });

  const groups = new Array<Offer<End>[] | undefined>(offers.length);
  offers.forEach((offer, index) => (groups[root(index)] ??= []).push(offer));
  const chosen: Offer<End>[] = [];
  for (const group of groups) if (group) chosen.push(...(group.length === 1 ? group : solve(group)));
  return chosen;
}

function solve<End>(offers: Offer<End>[]): Offer<End>[] {
  const rows = numbered(offers.map(({ left }) => left));
  const columns = numbered(offers.map(({ right }) => right));
  const cost = new Float64Array(rows.size * columns.size);
  for (const { left, right, gain } of offers)
    cost[rows.get(left)! * columns.size + columns.get(right)!] = -gain;
  const chosen = assign(rows.size, columns.size, cost);
  return offers.filter(({ left, right }) => chosen[rows.get(left)!] === columns.get(right));
}

function numbered<T>(items: T[]): Map<T, number> {
  const numbers = new Map<T, number>();
  for (const item of items) if (!numbers.has(item)) numbers.set(item, numbers.size);
  return numbers;
}
