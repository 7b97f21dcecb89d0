import { createHash } from "node:crypto";
import { constants, existsSync, realpathSync, statSync } from "node:fs";
import { copyFile, mkdir, readdir, rename, rm } from "node:fs/promises";
import { basename, dirname, join, parse } from "node:path";
import { offerBackup } from "../../shared/backup-offer.ts";
import { UserError } from "../../shared/user-error.ts";
import { homePath } from "../home.ts";
import { openDatabase } from "./database.ts";
import { lockForWriting } from "./writer-lock.ts";

const KEEP_DAYS = 90;

/** In the home folder, which whatever harms the project's own drive or folder may well spare. */
function backupOf(project: string): string {
  const place = createHash("sha256").update(realpathSync(project)).digest("hex").slice(0, 16);
  return homePath("backups", `${place}.trackbench`);
}

export const hasBackup = (project: string): boolean => existsSync(backupOf(project));

function timeOfBackup(project: string): string | undefined {
  const stats = statSync(backupOf(project), { throwIfNoEntry: false });
  return stats?.mtime.toLocaleString("en-GB", { dateStyle: "medium", timeStyle: "short" });
}

/** Says what is wrong with a project, and offers its backup if it has one. */
export function withBackupOffer(project: string, problem: string): UserError {
  const time = timeOfBackup(project);
  const remedy = time
    ? `It has an automatic backup from ${time}. ${offerBackup(project)}`
    : "There is no automatic backup of it on this computer.";
  return new UserError(`${project} ${problem} ${remedy}`);
}

async function removeOld(folder: string): Promise<void> {
  for (const path of (await readdir(folder)).map((name) => join(folder, name)))
    if (statSync(path).mtimeMs < Date.now() - KEEP_DAYS * 86_400_000) await rm(path);
}

/** Only a sound copy replaces the last backup. The caller holds the lock, and does not write meanwhile. */
export async function backUp(project: string): Promise<void> {
  const backup = backupOf(project);
  const draft = `${backup}.part`;
  await mkdir(dirname(backup), { recursive: true, mode: 0o700 });
  try {
    await copyFile(project, draft, constants.COPYFILE_FICLONE);
    openDatabase(draft, false).close();
    await rename(draft, backup);
  } finally {
    await rm(draft, { force: true });
  }
  await removeOld(dirname(backup));
}

/** Puts the backup in the project's place. The project itself is kept beside it, at the path that is returned. */
export async function restoreBackup(named: string): Promise<{ time: string; keptAs: string }> {
  const project = realpathSync(named);
  const time = timeOfBackup(project);
  if (!time) throw new UserError(`${named} has no automatic backup on this computer.`);
  const { dir, name, ext } = parse(project);
  let keptAs = join(dir, `${name} damaged${ext}`);
  for (let number = 2; existsSync(keptAs); number++) keptAs = join(dir, `${name} damaged ${number}${ext}`);

  const draft = join(dir, `.${basename(project)}.part`);
  const unlock = lockForWriting(project);
  try {
    await copyFile(backupOf(project), draft);
    // SQLite would play the old file's journal back into the new one.
    if (existsSync(`${project}-journal`)) await rename(`${project}-journal`, `${keptAs}-journal`);
    await rename(project, keptAs);
    await rename(draft, project);
  } finally {
    await rm(draft, { force: true });
    unlock();
  }
  return { time, keptAs };
}
