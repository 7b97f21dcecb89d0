/** The paths that formats see have forward slashes on every system, and in a zip. */
export const folderOf = (path: string): string => path.slice(0, Math.max(0, path.lastIndexOf("/")));

export const nameOf = (path: string): string => path.slice(path.lastIndexOf("/") + 1);

export const stemOf = (path: string): string => nameOf(path).replace(/(?<=.)\.\w+$/, "");

const NO_NAME =
  /^(gt|det|groundtruth(_rect)?(\.\d+)?|ann|annotations?|instances_\w+|labels\w*|img1|obj_\w+_data)$/i;

/** What a file's sequence is called: the file's own name, or its folder's where that is only `gt` or the like. */
export function sequenceNameOf(path: string): string {
  const names = [stemOf(path), ...folderOf(path).split("/").reverse()];
  return names.find((name) => name !== "" && !NO_NAME.test(name)) ?? names[0]!;
}
