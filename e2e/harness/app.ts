import type { ElectronApplication, Page } from "@playwright/test";

export type HostName = "electron" | "browser";

export interface LaunchOptions {
  host: HostName;
  /** The app's TRACKBENCH_HOME. */
  home: string;
  /** A video, folder or project to open. */
  path?: string;
  /** Of the page. 1440 by 900 where absent; null leaves Electron's window as it opens. */
  size?: { width: number; height: number } | null;
  env?: Record<string, string>;
  /** Electron only: a packaged app to run, in place of the build. */
  program?: string;
  /** Browser only. Where absent, every place that tests keep files in. */
  served?: string[];
}

export interface ProcessIds {
  /** Electron's main process, or the server. */
  main: number;
  engine: number;
  /** Electron only. */
  renderer?: number;
  workers: number[];
}

/** A running workbench. */
export interface App {
  page: Page;
  /** Uncaught errors and breaches of the content security policy, so far. */
  problems: string[];
  /** Absent in the browser. */
  electron?: ElectronApplication;
  /** Quits as a user would. Harmless once the app has ended. */
  close(): Promise<void>;
  /** Ends every process at once, as a power cut would. */
  kill(): Promise<void>;
  /** Electron only: the next native dialog returns this path, or is cancelled by null. */
  answerNextPathDialog(path: string | null): Promise<void>;
  processIds(): Promise<ProcessIds>;
}
