/** A failure that the user can act on. Its message says what, where and what next, and is shown as it is. */
export class UserError extends Error {
  override name = "UserError";
}

/** How every message about a write that the project file refused begins, so that the window can tell. */
export const SAVE_FAILED = "Could not save to";

/** How a refusal to replace a file ends. The window asks instead. */
export const NEEDS_FORCE = "Choose another name, or replace it with --force.";

export const DISK_FULL = "The disk is full. Free some space and try again; nothing that was saved is lost.";
const NOT_ALLOWED = "Permission was refused. Check who may read and write there, or choose another place.";
const SYSTEM_CAUSES: Record<string, string> = {
  ENOSPC: DISK_FULL,
  EDQUOT: DISK_FULL,
  SQLITE_FULL: DISK_FULL,
  EACCES: NOT_ALLOWED,
  EPERM: NOT_ALLOWED,
  EROFS: NOT_ALLOWED,
  SQLITE_READONLY: NOT_ALLOWED,
  SQLITE_READONLY_DBMOVED: "The file was moved or deleted, or its drive was removed.",
  ENOENT: "There is no such file or folder. Check the path.",
  ENOTDIR: "A part of this path is a file, not a folder. Check the path.",
  EISDIR: "This is a folder, where a file is needed.",
};

/** One message for any failure, with no stack trace. */
export function describeError(error: unknown): string {
  if (!(error instanceof Error)) return String(error);
  const { code = "", path } = error as { code?: string; path?: string };
  const cause = SYSTEM_CAUSES[code];
  if (!cause) return error.message;
  return path ? `${path}: ${cause}` : cause;
}
