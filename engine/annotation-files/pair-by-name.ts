import { nameOf } from "../../shared/formats/reading/paths.ts";
import { groupBy } from "../../shared/group-by.ts";
import { isVideoName, withoutExtension } from "../video/extensions.ts";

/** Any other dot is part of the name, as in `2024.01.05`. */
const plain = (name: string) => (isVideoName(name) ? withoutExtension(name) : name).normalize();

const endsWithPath = (long: string, short: string) => `/${plain(long)}`.endsWith(`/${plain(short)}`);

/**
 * Gives a search for the items of a name. Where none has exactly that, it finds those that differ only in a
 * video's extension or in the folders before it, as files often call a video by its path.
 */
export function searchByName<T>(items: readonly T[], nameOfItem: (item: T) => string): (name: string) => T[] {
  const groups = groupBy(items, (item) => nameOf(plain(nameOfItem(item))));
  return (name) => {
    const group = groups.get(nameOf(plain(name))) ?? [];
    const exact = group.filter((item) => nameOfItem(item) === name);
    if (exact.length > 0) return exact;
    return group.filter(
      (item) => endsWithPath(nameOfItem(item), name) || endsWithPath(name, nameOfItem(item)),
    );
  };
}

/** The video that each name means. A name that may mean two, or whose video another may mean, has none. */
export function pairByName<Video extends { name: string }>(
  names: readonly string[],
  videos: readonly Video[],
): (Video | undefined)[] {
  const videosCalled = searchByName(videos, ({ name }) => name);
  const namesFor = searchByName([...new Set(names)], (name) => name);
  const only = <T>(items: T[]) => (items.length === 1 ? items[0] : undefined);
  return names.map((name) => {
    const video = only(videosCalled(name));
    return video && only(namesFor(video.name)) === name ? video : undefined;
  });
}
