import type { Page } from "@playwright/test";
import { readFileSync } from "node:fs";
import type { Point } from "../../shared/box.ts";
import type { App } from "../../e2e/harness/app.ts";

/** Something to do in the page, and the sign that it has taken effect. */
type Action = { key: string; ctrlKey?: boolean; shiftKey?: boolean } | { goTo: number };

/** Gives the page a stopwatch of its own, so that the driver's delays are not measured. */
export async function installProbes(page: Page): Promise<void> {
  await page.evaluate(() => {
    const paints: { time: number; frame: number }[] = [];
    new MutationObserver(([{ target }]) =>
      paints.push({ time: performance.now(), frame: +(target as HTMLElement).dataset.frame }),
    ).observe(document.body, { subtree: true, attributeFilter: ["data-frame"] });
    const sleep = (milliseconds: number) => new Promise((resolve) => setTimeout(resolve, milliseconds));
    const press = (keys: KeyboardEventInit) =>
      document.activeElement.dispatchEvent(
        new KeyboardEvent("keydown", { ...keys, bubbles: true, cancelable: true }),
      );
    async function paintOf(passes: (frame: number) => boolean, since: number) {
      for (;;) {
        const paint = paints.find(({ time, frame }) => time >= since && passes(frame));
        if (paint) return paint.time - since;
        if (performance.now() - since > 60_000) throw new Error("The stage was not painted.");
        await sleep(4);
      }
    }
    Object.assign(window, { probe: { paints, sleep, press, paintOf } });
  });
}

/** Holds a step key at the usual 30 repeats a second. For each repeat: the time until its frame, or a later one, is painted. */
export const holdKey = (page: Page, direction: 1 | -1, steps: number): Promise<number[]> =>
  page.evaluate(
    async ([direction, steps]) => {
      const { paints, sleep, press, paintOf } = window.probe;
      const from = +document.querySelector<HTMLElement>(".picture").dataset.frame;
      const [start, times] = [performance.now(), []];
      paints.length = 0;
      for (let step = 0; step < steps; step++) {
        const due = start + (step * 1000) / 30;
        while (performance.now() < due) await sleep(due - performance.now());
        // From when it was due, so that a busy page does not hide its own delay.
        times.push(due);
        press({ key: direction > 0 ? "f" : "d", repeat: step > 0 });
      }
      const delays = [];
      for (const [step, time] of times.entries())
        delays.push(await paintOf((frame) => (frame - from) * direction > step, time));
      return delays;
    },
    [direction, steps],
  );

/** The time between one picture and the next, while playing. */
export const play = (page: Page, seconds: number): Promise<number[]> =>
  page.evaluate(async (seconds) => {
    const { paints, sleep, press } = window.probe;
    paints.length = 0;
    press({ key: " " });
    await sleep(seconds * 1000);
    const changes = paints.filter(({ frame }, index) => frame !== paints[index - 1]?.frame);
    press({ key: " " });
    return changes.slice(1).map(({ time }, index) => time - changes[index].time);
  }, seconds);

/** From a typed frame number to its picture, or from a key to the saved edit's boxes on the stage. */
export async function timeAction(page: Page, action: Action): Promise<number> {
  if ("goTo" in action) await page.getByLabel("Frame", { exact: true }).fill(`${action.goTo}`);
  return page.evaluate(async (action) => {
    const { paints, press, paintOf, sleep } = window.probe;
    const start = performance.now();
    paints.length = 0;
    if ("goTo" in action) {
      press({ key: "Enter" });
      return paintOf((frame) => frame === action.goTo, start);
    }
    const notice = () => document.querySelector(".notices").textContent;
    const before = notice();
    press(action);
    const announced = await new Promise<number>((resolve) => {
      const observer = new MutationObserver(
        () => notice() !== before && (observer.disconnect(), resolve(performance.now())),
      );
      observer.observe(document.querySelector(".notices"), {
        subtree: true,
        childList: true,
        characterData: true,
      });
    });
    if (document.querySelector(".notice.error")) throw new Error(notice());
    await sleep(250);
    return Math.max(announced, paints.at(-1).time) - start;
  }, action);
}

/** Script time, style and layout included, for each of some pointer events and the display frame after it. */
export async function scriptTimes(
  page: Page,
  count: number,
  act: (index: number) => Promise<void>,
): Promise<number[]> {
  const session = await page.context().newCDPSession(page);
  await session.send("Performance.enable");
  const spent = async () => {
    const { metrics } = await session.send("Performance.getMetrics");
    return (
      1000 *
      metrics
        .filter(({ name }) => /^(Script|Layout|RecalcStyle)Duration$/.test(name))
        .reduce((sum, { value }) => sum + value, 0)
    );
  };
  const times = [];
  for (let index = 0, before = await spent(); index < count; index++) {
    await act(index);
    await page.evaluate(() => new Promise(requestAnimationFrame));
    const now = await spent();
    times.push(now - before);
    before = now;
  }
  await session.detach();
  return times;
}

export async function dragTimes(page: Page, from: Point): Promise<number[]> {
  await page.mouse.move(from.x, from.y);
  await page.mouse.down();
  const times = await scriptTimes(page, 40, (index) =>
    page.mouse.move(from.x + 5 + index, from.y + index / 2),
  );
  await page.keyboard.press("Escape");
  await page.mouse.up();
  return times;
}

/** Megabytes of all the app's processes, with shared pages counted once. It reads Linux's /proc. */
export async function megabytes(app: App): Promise<number> {
  const { main, workers } = await app.processIds();
  const ids = app.electron
    ? await app.electron.evaluate(({ app }) => app.getAppMetrics().map(({ pid }) => pid))
    : [main, ...workers];
  return ids.reduce(
    (sum, id) =>
      sum + Number(/^Pss:\s+(\d+)/m.exec(readFileSync(`/proc/${id}/smaps_rollup`, "utf8"))[1]) / 1024,
    0,
  );
}
