import { expect } from "./harness/test.ts";
import { sceneTest as test, START } from "./small-scene.ts";

const near = (value: number) => expect.closeTo(value, -0.3);

test("boxes are selected, drawn, moved, resized, nudged and deleted on the stage", async ({
  scene: { user, exported },
}) => {
  const selected = user.page.getByRole("option", { selected: true, name: /^Track/ });
  await user.press("Delete");
  await user.seesNotice("Select a track first");
  await user.click({ x: 55, y: 115 });
  await expect(selected, "the smallest box first").toHaveAccessibleName(/^Track 4,/);
  await user.click({ x: 55, y: 115 });
  await expect(selected, "then the one beneath").toHaveAccessibleName(/^Track 1,/);

  await user.goTo(30);
  await user.drag({ x: 60, y: 150 }, { x: 90, y: 150 });
  await user.goTo(70);
  await user.drag({ x: 100, y: 200 }, { x: 120, y: 220 }, "Alt");
  await user.press("Shift+ArrowLeft", "Shift+ArrowLeft", "f", "f", "Delete");
  await user.seesNotice("Deleted track 1 in frame 72");

  await user.goTo(10);
  await user.draw({ x: 130, y: 100, width: 40, height: 40 });
  await user.goTo(20);
  await user.drag({ x: 150, y: 120 }, { x: 150, y: 170 });
  await user.goTo(25);
  await user.press("o");
  await user.expectTracks(...START, "5:10-24");

  // A drag that Esc ends changes nothing.
  await user.goTo(60);
  const grip = await user.onStage({ x: 250, y: 130 });
  await user.page.mouse.move(grip.x, grip.y);
  await user.page.mouse.down();
  await user.page.mouse.move(grip.x - 90, grip.y, { steps: 3 });
  await user.press("Escape");
  await user.page.mouse.up();

  const row = await exported();
  expect([row(1, 10).x, row(1, 30).x, row(1, 50).x]).toEqual([20, near(50), 20]);
  expect(row(1, 33).x, "a tracked neighbour follows").toBeGreaterThan(35);
  expect([row(1, 70), row(1, 69).width, row(1, 72)]).toMatchObject([
    { x: 18, width: near(100), height: near(140) },
    expect.any(Number),
    undefined,
  ]);
  expect(row(1, 69).width).toBeCloseTo(80, 1);
  expect([row(5, 15), row(5, 24).y, row(3, 60).x]).toMatchObject([
    { x: near(130), y: near(125), width: near(40) },
    near(150),
    220,
  ]);
});

test("identities are swapped, split, merged and set by keys, each announced and one undo step", async ({
  scene: { user, exported },
}) => {
  await user.goTo(20);
  await user.click({ x: 60, y: 150 });
  await user.press("s");
  await user.seesNotice("Click the track to swap with 1");
  await user.click({ x: 230, y: 150 });
  await user.seesNotice("Swapped 1 and 2 from frame 20");
  await user.expectTracks("1:1-40", "2:1-90", "3:50-90", "4:1-5");
  await user.page.locator(".notices").getByRole("button", { name: "Undo" }).click();
  await user.expectTracks(...START);

  // A held key splits once, though the playhead moves on under it.
  await user.page.keyboard.down("x");
  await user.press("v");
  await user.page.keyboard.down("x");
  await user.page.keyboard.up("x");
  await user.expectTracks("1:1-19", "2:1-40", "3:50-90", "4:1-5", "5:20-90");

  await user.track(2).click();
  await user.track(3).click({ modifiers: ["ControlOrMeta"] });
  await user.press("m");
  await user.seesNotice("Merged 3 into 2");
  await user.button("Fill the gap").click();
  await user.seesNotice("Filled 9 frames of track 2");

  await user.track(5).click();
  await user.press("i");
  await user.page.getByRole("combobox", { name: "New ID" }).fill("1");
  await user.press("Enter");
  await user.button("Merge into 1").click();
  await user.expectTracks("1:1-90", "2:1-90", "4:1-5");
  expect((await exported())(2, 45).x).toBe(210);

  await user.press("Control+z", "Control+z", "Control+z", "Control+z");
  await user.expectTracks(...START);
  await user.press("Control+Shift+z");
  await user.seesNotice("Redone: Split 1 at frame 20");
});

test("the timeline scrubs, selects a range, trims an end, and carries a span to another lane", async ({
  scene: { user, exported },
}) => {
  const drag = async (from: [number, number], to: [number, number], holding?: string) =>
    user.dragOnPage(await user.onTimeline(...from), await user.onTimeline(...to), holding);
  await drag([5, -1], [33, -1]);
  await user.seesFrame(33);

  await drag([40.5, 1], [35.5, 1]);
  await user.seesNotice("Track 2 now ends in frame 35");
  await drag([70, 2], [70, 1]);
  await user.expectTracks("1:1-90", "2:1-90", "4:1-5");

  await user.track(1).click();
  await drag([10, -1], [20, -1], "Shift");
  await user.press("b");
  await user.seesNotice("Marked track 1 ignored in frames 10–20");
  await user.button("Go to frame 90").click();
  await user.seesFrame(90);

  await user.press("Escape", "Escape", "Home", "Space");
  await user.seesFrame(90);
  const row = await exported();
  expect([9, 10, 20, 21].map((frame) => row(1, frame).flag)).toEqual([1, 0, 0, 1]);
  expect([row(2, 35).x, row(2, 36), row(2, 50).x]).toEqual([200, undefined, 220]);
});

test("labels, attributes, the roster, regions, notes, locks and the track list", async ({
  scene: { user, exported },
}) => {
  const { page } = user;
  await user.button("Add a label").click();
  await page.getByRole("textbox", { name: "Name", exact: true }).fill("<b>car</b> x");
  await page.getByRole("combobox", { name: "MOT class" }).selectOption("3");
  await user.button("Add an attribute").click();
  await page.getByLabel("Attribute name").fill("colour");
  await page.getByLabel("Choices").fill("red, blue");
  await user.press("Enter");
  await user.settled();

  await user.track(2).click();
  await user.track(3).click({ modifiers: ["Shift"] });
  await page.getByRole("tab", { name: "Details" }).click();
  await page.getByRole("combobox", { name: "Label" }).selectOption({ label: "<b>car</b> x" });
  await page.getByRole("combobox", { name: "colour" }).selectOption("blue");
  await user.seesNotice("Set colour of 2 tracks");

  await user.press("Control+f");
  await page.keyboard.type("blue");
  await user.expectTracks("2:1-40", "3:50-90");
  await user.press("Escape");
  await page.getByLabel("Filter").selectOption("In this frame");
  await user.expectTracks("1:1-90", "2:1-40", "4:1-5");
  await page.getByLabel("Filter").selectOption("All tracks");

  await user.run("Drop short or weak");
  await user.button("Delete 1 track").click();
  await user.settled();
  await user.track(1).click();
  await user.press("l", "Control+Delete");
  await user.seesNotice("Track 1 is locked");
  await user.press("h");

  await user.run("Roster");
  await page.getByRole("textbox", { name: "Roster" }).fill("6 players");
  await user.button("Save").click();
  await user.settled();
  await user.track(3).click();
  await user.press("6");
  await expect(user.track(6)).toHaveAccessibleName("Track 6, players 6, frames 50 to 90");

  await user.press("Shift+I");
  await page.getByRole("textbox", { name: "Note in frame 50" }).fill("Same as 2?");
  await user.press("Control+Enter");
  await page.getByRole("tab", { name: /Notes/ }).click();
  await expect(page.getByRole("article")).toContainText("Same as 2?");

  await user.run("Draw the arena");
  for (const [x, y] of [
    [10, 70],
    [300, 70],
    [150, 230],
    [10, 70],
  ])
    await user.click({ x, y });
  await user.seesNotice("Drew the arena");

  const row = await exported();
  expect([row(1, 1).motClass, row(6, 50).motClass, row(4, 1)], "a hidden track is exported").toEqual([
    1,
    3,
    undefined,
  ]);
});

test("a key can be rebound, and stays so", async ({ scene: { app, user, path }, launch }) => {
  await user.press("?");
  await user.page.getByRole("button", { name: /One frame forward/ }).click();
  await user.press("v");
  await expect(user.page.getByText("V was taken from “Ten frames forward”.")).toBeVisible();
  await user.press("Escape");
  await user.settled();
  await user.press("f", "v");
  await user.seesFrame(2);
  await app.close();

  const { page } = await launch({ path });
  await expect(page.getByRole("img", { name: "Video frame" })).toHaveAttribute("data-frame", "2");
  await page.keyboard.press("v");
  await expect(page.getByRole("img", { name: "Video frame" })).toHaveAttribute("data-frame", "3");
});

test("the menus hold the commands, and follow the selection", async ({ scene: { app, user } }) => {
  await user.goTo(20);
  await user.track(2).click();
  if (app.electron) {
    const split = (click: boolean) =>
      app.electron.evaluate(({ Menu }, pressed) => {
        const item = Menu.getApplicationMenu().getMenuItemById("split");
        if (pressed) item.click({});
        return item.enabled;
      }, click);
    await expect.poll(() => split(false)).toBe(true);
    await split(true);
  } else {
    await user.button("Menu").click();
    await user.page.getByRole("menuitem", { name: "Track" }).click();
    await user.page.getByRole("menuitem", { name: "Split here" }).click();
  }
  await user.seesNotice("Split 2 at frame 20");

  const { x, y } = await user.onStage({ x: 60, y: 150 });
  await user.page.mouse.click(x, y, { button: "right" });
  await user.page.getByRole("menuitem", { name: "Outside from here" }).click();
  await user.seesNotice("Track 1 is outside from frame 20");
});
