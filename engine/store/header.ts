import { closeSync, openSync, readSync, statSync } from "node:fs";

/** "TBCH", in SQLite's header. */
export const APPLICATION_ID = 0x54424348;
const APPLICATION_ID_AT = 68;

/** Reads four bytes, and does not load SQLite. */
export function hasProjectHeader(path: string): boolean {
  if (!statSync(path, { throwIfNoEntry: false })?.isFile()) return false;
  const [file, id] = [openSync(path, "r"), Buffer.alloc(4)];
  try {
    readSync(file, id, { position: APPLICATION_ID_AT });
  } finally {
    closeSync(file);
  }
  return id.readUInt32BE() === APPLICATION_ID;
}
