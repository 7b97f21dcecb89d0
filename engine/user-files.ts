import { existsSync } from "node:fs";
import { readFile, writeFile } from "node:fs/promises";
import { basename, extname } from "node:path";
import { z } from "zod";
import { homePath } from "./home.ts";
import { writeWhole } from "./write-whole.ts";

const RECENT_PROJECTS = 12;
const recentSchema = z.array(z.object({ name: z.string(), path: z.string(), opened: z.number() }));

/** These files hold conveniences only, so one that is missing or damaged counts as empty. */
function read<T>(name: string, schema: z.ZodType<T>, empty: T): Promise<T> {
  return readFile(homePath(name), "utf8")
    .then((text) => schema.parse(JSON.parse(text)))
    .catch(() => empty);
}

const write = (name: string, value: unknown) =>
  writeWhole(homePath(name), true, (draft) => writeFile(draft, JSON.stringify(value, null, 2)));

export const readSettings = () => read("settings.json", z.record(z.string(), z.unknown()), {});

export const saveSettings = (settings: Record<string, unknown>) => write("settings.json", settings);

export const recentProjects = async () =>
  (await read("recent.json", recentSchema, [])).filter(({ path }) => existsSync(path));

export async function rememberProject(path: string): Promise<void> {
  const others = (await recentProjects()).filter((project) => project.path !== path);
  const latest = { name: basename(path, extname(path)), path, opened: Date.now() };
  await write("recent.json", [latest, ...others].slice(0, RECENT_PROJECTS)).catch(() => undefined);
}
