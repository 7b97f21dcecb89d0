import type { Command } from "commander";
import { spawnSync } from "node:child_process";
import { accessSync, constants } from "node:fs";
import { join } from "node:path";
import { UserError } from "../../shared/user-error.ts";
import { note } from "../terminal/print.ts";

export function addCuda(program: Command): void {
  program
    .command("cuda")
    .description("download ONNX Runtime's CUDA libraries from nuget.org into this installation")
    .action(() => {
      if (process.platform !== "linux" || process.arch !== "x64")
        throw new UserError("CUDA is for Linux on x64. Here the GPU is used without a download.");
      accessSync(join(import.meta.dirname, "../bin"), constants.W_OK);
      // This is ONNX Runtime's own install script. The empty prefix makes it read HTTPS_PROXY.
      const { status, stderr } = spawnSync(
        process.execPath,
        [join(import.meta.dirname, "../cli/fetch-cuda.cjs")],
        {
          env: {
            ...process.env,
            ONNXRUNTIME_NODE_INSTALL: "cuda12",
            GLOBAL_AGENT_ENVIRONMENT_VARIABLE_NAMESPACE: "",
          },
          stdio: ["ignore", 2, "pipe"],
          encoding: "utf8",
        },
      );
      if (status !== 0) {
        const cause = /^\w*Error.*?: (.*?)\.?$/m.exec(stderr)?.[1] ?? "the download was stopped";
        throw new UserError(
          `The CUDA libraries were not installed: ${cause}. Check the connection and try again.`,
        );
      }
      note("Installed. They are used wherever NVIDIA's driver, CUDA and cuDNN are found.");
    });
}
