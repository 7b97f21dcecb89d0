import { copyFileSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { isRunning } from "../build/testing/processes.ts";
import type { Desktop } from "../shared/desktop.ts";
import { expect, test, testData, testWithData } from "./harness/test.ts";

declare const desktop: Desktop;

test("the page has no Node, and only the desktop app adds to it", async ({ launch, host }) => {
  const { page } = await launch();
  await expect(page.locator("#root > *").first()).toBeAttached();
  const names = ["require", "process", "Buffer", "ipcRenderer", "desktop"];
  expect(await page.evaluate((all) => all.filter((name) => name in window), names)).toEqual(
    host === "electron" ? ["desktop"] : [],
  );
});

test("the security policy stops inline scripts, eval and files from elsewhere", async ({ launch }) => {
  const { page, problems } = await launch();
  expect(problems).toEqual([]);
  const stopped = await page.evaluate(async () => {
    const blocked = (attempt: () => unknown) =>
      new Promise((resolve) => {
        document.addEventListener("securitypolicyviolation", (event) => resolve(event.blockedURI), {
          once: true,
        });
        attempt();
      });
    const addScript = (fields: object) =>
      document.head.append(Object.assign(document.createElement("script"), fields));
    return [
      await blocked(() => addScript({ textContent: "window.ran = true" })),
      await blocked(() => setTimeout("window.ran = true")),
      await blocked(() => addScript({ src: "data:text/javascript,window.ran = true" })),
      await blocked(() => fetch("data:text/plain,elsewhere").catch(() => null)),
      "ran" in window,
    ];
  });
  expect(stopped).toEqual(["inline", "eval", "data", "data", false]);
  // The harness must notice these too, or other tests would pass in spite of them.
  await expect.poll(() => problems.filter((text) => text.includes("blockedURL")).length).toBe(4);
  await page.close();
  problems.length = 0;
});

test.describe("the desktop app", () => {
  test.skip(({ host }) => host !== "electron", "needs Electron");

  test("is sandboxed and isolated, and stays on its page", async ({ launch }) => {
    const { page, electron } = await launch();
    const preferences = await electron!.evaluate(({ webContents }) =>
      (
        webContents.getAllWebContents()[0] as unknown as { getLastWebPreferences(): object }
      ).getLastWebPreferences(),
    );
    expect(preferences).toMatchObject({
      sandbox: true,
      contextIsolation: true,
      nodeIntegration: false,
      webSecurity: true,
    });

    expect(await page.evaluate(() => window.open("trackbench://app/main.css"))).toBeNull();
    expect(await page.evaluate(() => Notification.requestPermission())).toBe("denied");
    const statuses = await electron!.evaluate(({ net }) =>
      Promise.all(
        ["main.js", "../cli/worker.js", "..%2Fcli%2Fworker.js", "..%5Ccli%5Cworker.js"].map(
          async (path) => (await net.fetch(`trackbench://app/${path}`)).status,
        ),
      ),
    );
    expect(statuses).toEqual([200, 404, 404, 404]);
    const prevented = await electron!.evaluate(({ webContents }) => {
      const contents = webContents.getAllWebContents()[0]!;
      void contents.executeJavaScript("location.href = 'trackbench://app/main.css'");
      return new Promise((resolve) =>
        contents.once("will-frame-navigate", (event) => resolve(event.defaultPrevented)),
      );
    });
    expect(prevented).toBe(true);
  });

  test("shows the page's menus and native dialogs", async ({ launch }) => {
    const { page, electron, answerNextPathDialog } = await launch();
    await answerNextPathDialog("/videos/lobby.mp4");
    expect(await page.evaluate(() => desktop.choosePath({ title: "Open", kind: "file" }))).toBe(
      "/videos/lobby.mp4",
    );
    await answerNextPathDialog(null);
    expect(await page.evaluate(() => desktop.choosePath({ title: "Export", kind: "save" }))).toBeNull();

    // The page's own menus come first, or they would replace these.
    await expect
      .poll(() => electron!.evaluate(({ Menu }) => Menu.getApplicationMenu()!.items.length))
      .toBeGreaterThan(1);
    const chosen = page.evaluate(() => {
      const keys = ["Shift+←", "Ctrl++", "?", "[", "Space"];
      const items = keys.map((key, index) => ({
        command: `probe-${index}`,
        title: "A & B",
        key,
        enabled: true,
      }));
      desktop.setMenus([{ title: "File", items }]);
      return new Promise((resolve) => desktop.onMenuCommand(resolve));
    });
    const shown = () =>
      electron!.evaluate(({ Menu }) =>
        Menu.getApplicationMenu()!
          .items.find(({ label }) => label === "File")!
          .submenu!.items.filter(({ label }) => label === "A && B")
          .map(({ accelerator, registerAccelerator }) => !registerAccelerator && accelerator),
      );
    await expect.poll(shown).toEqual(["Shift+Left", "Ctrl+Plus", "?", "[", "Space"]);
    await electron!.evaluate(({ Menu }) => Menu.getApplicationMenu()!.getMenuItemById("probe-1")!.click({}));
    expect(await chosen).toBe("probe-1");
  });

  test("remembers its size, under TRACKBENCH_HOME", async ({ launch, home }) => {
    await (await launch({ size: { width: 1100, height: 700 } })).close();
    expect(JSON.parse(readFileSync(join(home, "window/bounds.json"), "utf8"))).toMatchObject({ width: 1100 });
    const { page } = await launch({ size: null });
    expect(await page.evaluate(() => innerWidth)).toBe(1100);
  });

  test("shows why its path cannot be opened", async ({ launch, folder }) => {
    const { page } = await launch({ path: join(folder, "lobby.mp4") });
    await expect(page.getByText(/lobby\.mp4.*no such file/i)).toBeVisible();
  });

  testWithData(
    "has its project again after a crash, and leaves nothing when it quits",
    async ({ launch, folder }) => {
      copyFileSync(testData("video-traps/ntsc.mp4"), join(folder, "lobby.mp4"));
      const app = await launch({ path: join(folder, "lobby.mp4") });
      // Through the main process, because Playwright loses a page whose process has died.
      const text = () =>
        app.electron!.evaluate(({ webContents }) => {
          const contents = webContents.getAllWebContents()[0]!;
          return contents.isCrashed() || contents.isLoading()
            ? ""
            : contents.executeJavaScript("document.body.innerText");
        });
      await expect.poll(text).toContain("lobby");
      for (const [part, name] of [
        ["engine", "engine"],
        ["renderer", "window"],
      ] as const) {
        const before = (await app.processIds())[part]!;
        process.kill(before, "SIGKILL");
        await expect
          .poll(async () => [undefined, before].includes((await app.processIds())[part]))
          .toBe(false);
        await expect.poll(text).toContain(`${name} stopped and was started again`);
        await expect.poll(text).toContain("lobby");
      }
      const { engine, workers } = await app.processIds();
      await app.close();
      await expect.poll(() => [engine, ...workers].filter(isRunning)).toEqual([]);
      expect(readdirSync(folder).sort()).toEqual(["home", "lobby.mp4", "lobby.trackbench"]);
    },
  );
});
