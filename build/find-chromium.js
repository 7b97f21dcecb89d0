import which from "which";

const NAMES = [
  "chromium",
  "chromium-browser",
  "google-chrome",
  "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
  "C:\\Program Files\\Google\\Chrome\\Application\\chrome.exe",
];

/** The program that TRACKBENCH_CHROMIUM names, else an installed Chromium or Chrome, else null. */
export const findChromium = () =>
  process.env.TRACKBENCH_CHROMIUM ||
  (NAMES.map((name) => which.sync(name, { nothrow: true })).find(Boolean) ?? null);
