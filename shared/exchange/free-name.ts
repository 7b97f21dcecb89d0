/** Names that differ only in letter case, or in how an accent is encoded, are the same. */
export const foldName = (name: string): string => name.normalize().toLowerCase();

/** The name itself, or with the first of -2, -3 and so on that none of the others has. */
export const freeName = (others: readonly { name: string }[], name: string): string =>
  nameOutside(new Set(others.map((other) => foldName(other.name))), name);

/** The same, for a set of folded names. */
export function nameOutside(taken: { has(folded: string): boolean }, name: string): string {
  let candidate = name;
  for (let number = 2; taken.has(foldName(candidate)); number++) candidate = `${name}-${number}`;
  return candidate;
}
