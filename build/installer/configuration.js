import { join } from "node:path";
import { NOTICES } from "../notices.js";
import { dist } from "../repository.js";

const { platform, arch } = process;

/**
 * For the system that builds it, since npm installs only that system's FFmpeg and SQLite.
 * @type {import("electron-builder").Configuration}
 */
export const configuration = {
  appId: "app.trackbench.desktop",
  artifactName: "Trackbench-${version}-${os}-${arch}.${ext}",
  directories: { buildResources: "build/installer" },
  icon: "build/installer/icon.svg",
  extraMetadata: { license: "GPL-3.0-or-later", desktopName: "trackbench.desktop" },
  files: [
    "package.json",
    {
      from: dist,
      to: "dist",
      filter: ["{chunks,electron,renderer}/**", `bin/*/${platform}/${arch}/**`, "!**/*.map"],
    },
    "!node_modules/@libsql/*-musl*/**",
  ],
  // The system's loader cannot read from an archive.
  asarUnpack: ["dist/bin/**", "**/*.node"],
  extraFiles: [
    { from: join(dist, NOTICES), to: NOTICES },
    { from: "LICENSE", to: "LICENSE.txt" },
  ],
  // Every native module uses Node-API, so one binary serves Node and Electron.
  npmRebuild: false,
  electronLanguages: ["en-US", "en"],
  // No update feed: the app asks no server anything.
  publish: null,
  electronFuses: {
    runAsNode: false,
    enableNodeOptionsEnvironmentVariable: false,
    enableNodeCliInspectArguments: false,
    enableEmbeddedAsarIntegrityValidation: true,
    onlyLoadAppFromAsar: true,
    grantFileProtocolExtraPrivileges: false,
    resetAdHocDarwinSignature: true,
  },
  fileAssociations: [
    {
      ext: "trackbench",
      name: "Trackbench project",
      description: "Trackbench project",
      mimeType: "application/x-trackbench",
      role: "Editor",
    },
  ],
  linux: {
    target: ["AppImage", "deb"],
    // `trackbench` is the command that npm installs.
    executableName: "trackbench-desktop",
    syncDesktopName: true,
    category: "AudioVideo;Video",
    maintainer: "Trackbench",
  },
  // By default its menu entry would switch Chromium's sandbox off.
  appImage: { executableArgs: [] },
  deb: {
    fpm: ["--depends", "libgbm1", "--depends", "libasound2t64 | libasound2"],
    recommends: ["libvulkan1"],
  },
  win: { target: "nsis" },
  mac: { target: "dmg", category: "public.app-category.video" },
};
