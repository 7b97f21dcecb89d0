import { existsSync, mkdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { z } from "zod";
import { scratchFolder } from "../../build/testing/test-data.ts";
import { path as pathSchema } from "../../shared/calls/call-group.ts";
import { callSchemas, type EngineCalls } from "../../shared/contract.ts";
import { connect } from "../../shared/rpc.ts";
import { checkedCalls } from "./checked-calls.ts";
import { createEngine } from "../engine.ts";
import { isNamedAfter, Reach } from "./reach.ts";
import { inProcessHost } from "../testing/in-process-host.ts";

function folders() {
  const root = scratchFolder();
  const [served, outside] = [join(root, "served"), join(root, "served-not")];
  for (const folder of [served, join(served, ".ssh"), join(outside, "inner")])
    mkdirSync(folder, { recursive: true });
  symlinkSync(join(outside, "inner"), join(served, "link"), "junction");
  return { root, served, outside };
}

function windowOn(reach: Reach): EngineCalls {
  const engine = createEngine(
    inProcessHost(() => undefined),
    reach,
  );
  onTestFinished(() => engine.close());
  return connect<EngineCalls>(inProcessHost(engine.connect).startWorker(), { notify() {} }, "Closed");
}

test("a window reaches the served folder, and nothing hidden in it, beside it or linked from it", async () => {
  const { root, served, outside } = folders();
  const window = windowOn(new Reach([served]));
  expect(await window.browse({ path: null })).toMatchObject({ path: served, parent: null });
  await window.openProject({ path: null, create: true });
  for (const folder of [root, outside, `${served}/../served-not`, "..", `${served}/.ssh`, `${served}/link`]) {
    const path = `${folder}/new/copy.trackbench`;
    await expect(window.browse({ path: folder }), folder).rejects.toThrow("served folder");
    await expect(window.saveCopy({ path, force: true }), folder).rejects.toThrow("served folder");
    await expect(window.autoTrack({ video: 1, model: path }), folder).rejects.toThrow("served folder");
  }
  // Its project would lie beside it, outside.
  await expect(window.open({ path: served })).rejects.toThrow("served folder");

  await window.saveCopy({ path: `${served}/link/../copy.trackbench`, force: true });
  expect([served, outside].map((folder) => existsSync(join(folder, "copy.trackbench")))).toEqual([
    true,
    false,
  ]);
});

test("a chosen file brings only what is named after it", async () => {
  const { served } = folders();
  const window = windowOn(new Reach([], async (path) => isNamedAfter(join(served, "lobby.mp4"), path)));
  await window.openProject({ path: join(served, "lobby.trackbench"), create: true });
  await window.saveCopy({ path: join(served, "lobby copy.trackbench"), force: false });
  for (const name of ["", "lobbyist.txt", "other/lobby.mp4", "../lobby.mp4"])
    await expect(window.describe({ path: join(served, name) }), name).rejects.toThrow("did not allow");
});

test("a path is checked at any depth, and a model's ID is left as it is", async () => {
  const { served, outside } = folders();
  const schemas = {
    deep: z.object({ parts: z.array(z.number().or(z.object({ file: pathSchema.optional() }))) }),
  };
  const echo = (argument: unknown) => argument;
  const calls = checkedCalls<any>(
    { ...callSchemas, ...schemas },
    { deep: echo, autoTrack: echo },
    new Reach([served]),
  );
  expect(await calls.deep({ parts: [{ file: "a" }] })).toEqual({ parts: [{ file: join(served, "a") }] });
  await expect(calls.deep({ parts: [1, { file: "a" }, { file: outside }] })).rejects.toThrow("served folder");
  expect(await calls.autoTrack({ video: 1, model: "detr" })).toMatchObject({ model: "detr" });
  await expect(calls.autoTrack({ video: 1, model: "package.json" })).rejects.toThrow("served folder");
});

test("no call takes a path as plain text", () => {
  const plain: string[] = [];
  function visit(schema: any, place: string) {
    if (
      schema.type === "string" &&
      schema.maxLength !== pathSchema.maxLength &&
      /(path|file|folder|dir|\.out)s?$/i.test(place)
    )
      plain.push(place);
    for (const [name, inner] of Object.entries(schema.properties ?? {})) visit(inner, `${place}.${name}`);
    for (const inner of [schema.items ?? [], schema.anyOf ?? [], schema.oneOf ?? []].flat())
      visit(inner, place);
  }
  for (const [name, schema] of Object.entries({ ...callSchemas, wrong: z.object({ out: z.string() }) }))
    visit(z.toJSONSchema(schema, { io: "input", unrepresentable: "any" }), name);
  expect(plain).toEqual(["wrong.out"]);
});
