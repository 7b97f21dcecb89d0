import Database from "libsql";
import { accessSync, appendFileSync, constants, existsSync, realpathSync, rmSync, statSync } from "node:fs";
import { UserError } from "../../shared/user-error.ts";

/**
 * Makes this process the project's only writer, and returns the way to let go. The lock is an open
 * transaction on an empty side file, so the system frees it when the process dies and none is ever stale.
 */
export function lockForWriting(project: string): () => void {
  accessSync(project, constants.W_OK);
  // The superuser may write anywhere, but a file with no write bit is still meant to be left alone.
  if ((statSync(project).mode & 0o222) === 0) throw new Error("The file is read-only.");
  const path = `${realpathSync(project)}-lock`;
  // SQLite would not say why it cannot make the file. Touching one that exists could drop a lock held here.
  if (!existsSync(path)) appendFileSync(path, "");
  const lock = new Database(path);
  try {
    lock.exec("PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE");
  } catch (error) {
    lock.close();
    if ((error as { code?: string }).code !== "SQLITE_BUSY") throw error;
    throw new UserError(`${project} is open in another window or command. Close it there first.`);
  }
  return () => {
    lock.close();
    rmSync(path, { force: true });
  };
}
