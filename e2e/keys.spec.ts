import { readFileSync } from "node:fs";
import { inRepository } from "../build/repository.js";
import { expect, test } from "./harness/test.ts";

test("the manual lists every key as the help sheet has it, and no key serves two commands", async ({
  launch,
}) => {
  const { page } = await launch();
  await page.getByRole("button", { name: "Try the sample" }).waitFor();
  await page.keyboard.press("?");
  const rows = page.locator("button.help-row:has(kbd)");
  await rows.first().waitFor();
  const all = await rows.evaluateAll((elements) =>
    elements.map((row) => [...row.children].map(({ textContent }) => textContent.replace("…", ""))),
  );
  // Enter and the digits serve a card where one is open, and the manual gives the digits as ranges.
  const commands = all.filter(([, key]) => !/^[1-9]$/.test(key));
  const keys = commands.flatMap(([, ...own]) => own).filter((key) => key !== "Enter");
  expect(keys).toEqual([...new Set(keys)]);

  const manual = readFileSync(inRepository("docs/keys.md"), "utf8").replace(/ +/g, " ").split("\n");
  expect(manual.filter((line) => /^\| `(?!\d` to)/.test(line))).toEqual(
    commands.map(([title, ...own]) => `| ${own.map((key) => `\`${key}\``).join(", ")} | ${title} |`),
  );
});
