const OFFER = "To put it in its place, run: trackbench restore ";

/** How the message about a damaged project ends where it has a backup. */
export const offerBackup = (project: string): string => `${OFFER}"${project}"`;

/** The window asks instead, so it takes such a message apart. */
export function readBackupOffer(message: string): { problem: string; project: string } | null {
  const [problem = "", quoted] = message.split(OFFER);
  return quoted === undefined ? null : { problem, project: quoted.slice(1, -1) };
}
