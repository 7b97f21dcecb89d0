import type { Page } from "@playwright/test";
import { setTimeout } from "node:timers/promises";
import { spread, timed } from "../timing.ts";
import type { Bench } from "./cases.ts";

const ANSWERS = 12;
/** As long as a quick annotator looks at a card. */
const LOOKING_MILLISECONDS = 2000;

/** From a key to the next card, and to that card with all its crops. */
const timeAnswer = (page: Page, key: string): Promise<number[]> =>
  page.evaluate(async (key) => {
    const { press, sleep } = window.probe;
    const card = () => document.querySelector<HTMLElement>(".doubt-card");
    const [start, before] = [performance.now(), card().dataset.doubt];
    const until = async (holds: () => boolean) => {
      while (!holds()) await sleep(2);
      return performance.now() - start;
    };
    press({ key });
    return [
      await until(() => card()?.dataset.doubt !== before),
      await until(() => !card()?.querySelector(".crop:not(:has(canvas))")),
    ];
  }, key);

/** Answers doubts, accepting and leaving by turns, and then undoes the answers. */
export async function measureReview({ user }: Bench, report: (row: string, figure: string) => void) {
  const { page } = user;
  const card = page.getByRole("article", { name: "Doubt" });
  const opening = await timed(async () => {
    await page.getByRole("tab", { name: /^Review/ }).click();
    await card.waitFor({ timeout: 600_000 });
  });
  report("Review, to the first card", opening.toFixed(0));
  const times: number[][] = [];
  for (let answer = 0; answer < ANSWERS; answer++) {
    await setTimeout(LOOKING_MILLISECONDS);
    const isByHand = /^(Draw|Follow)/.test(await card.locator(".accept").innerText());
    times.push(await timeAnswer(page, answer % 2 === 0 && !isByHand ? "Enter" : "u"));
  }
  report("Answer a doubt, to the next card", spread(times.map(([shown]) => shown)));
  report("The same, with all its crops", spread(times.map(([, whole]) => whole)));
  await page.getByRole("tab", { name: /^Tracks/ }).click();
  for (let answer = 0; answer < ANSWERS; answer++) {
    await user.press("Control+z");
    await user.settled();
  }
}
