import { stat } from "node:fs/promises";
import { resolve } from "node:path";
import { describeError, UserError } from "../../shared/user-error.ts";
import type { Footage } from "./footage.ts";
import { openImageFolder } from "./images/image-folder.ts";
import { openVideoFile } from "./file/video-file.ts";

export async function openFootage(path: string, indexFolder?: string): Promise<Footage> {
  try {
    const found = await stat(path);
    if (found.isDirectory()) return await openImageFolder(resolve(path));
    if (!found.isFile())
      throw new UserError(`${path} is a pipe or a device. Save the video as a file, and open that.`);
    if (found.size === 0) throw new UserError(`${path} is empty (0 bytes). If it is a copy, copy it again.`);
    return await openVideoFile(resolve(path), indexFolder);
  } catch (cause) {
    throw cause instanceof UserError ? cause : new UserError(describeError(cause), { cause });
  }
}
