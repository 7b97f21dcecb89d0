import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { expect, onTestFinished, test } from "vitest";
import { scratchFolder, testData, testWithData } from "../../build/testing/test-data.ts";
import { expectFailure, sandbox } from "../testing/sandbox.ts";

/** With models of its own, not those that the other tests share. */
function withoutModels(variables?: Record<string, string>) {
  const box = sandbox({ TRACKBENCH_HOME: scratchFolder(), ...variables });
  async function installed(): Promise<string[]> {
    const { models } = JSON.parse((await box.ok("models", "list", "--json")).stdout);
    return models.filter((model: any) => model.installed).map((model: any) => model.id);
  }
  return { ...box, installed };
}

testWithData("a model can be added and removed", async () => {
  const { ok, installed } = withoutModels();
  const { stderr } = await ok("models", "add", testData("models/yolox_nano.onnx"));
  const id = /--model (\S+)\./.exec(stderr)![1]!;
  expect((await installed()).sort()).toEqual([id, "motion"].sort());
  expect((await ok("models", "list")).stdout).toMatch(new RegExp(`^${id} .*ready`, "m"));
  await ok("models", "remove", id);
  expect(await installed()).toEqual(["motion"]);
});

test("a refused download, or an unknown ID, is one message", async () => {
  const hub = createServer((_request, response) => response.writeHead(403).end()).listen(0, "127.0.0.1");
  onTestFinished(() => void hub.close());
  await once(hub, "listening");
  const { run, installed } = withoutModels({
    HF_ENDPOINT: `http://127.0.0.1:${(hub.address() as AddressInfo).port}`,
  });
  expectFailure(await run("models", "download", "detr"), "403");
  expectFailure(await run("models", "download", "detor"), "detor");
  expect(await installed()).toEqual(["motion"]);
});

test("the list gives each model's job and state, and how to get it", async () => {
  const { ok, run } = withoutModels();
  const { stdout } = await ok("models", "list");
  expect(stdout).toMatch(/^sam2 \(default\) +follow +156 MB to download/m);
  expect(stdout).toMatch(/^fairmot +detect +fetch by hand/m);
  expect(stdout).toMatch(/^transt +Download transt.pth.*github.com/m);
  expectFailure(await run("models", "download", "cstrack"), "cstrack.pt");
});
