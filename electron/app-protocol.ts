import { net, protocol } from "electron";
import { basename } from "node:path/posix";

export const APP_URL = "trackbench://app/index.html";

/** Gives the page an origin of its own. From a file: URL it could read any file. Call before the app is ready. */
export function registerAppScheme(): void {
  protocol.registerSchemesAsPrivileged([
    { scheme: "trackbench", privileges: { standard: true, secure: true } },
  ]);
}

export function serveApp(): void {
  protocol.handle("trackbench", async ({ url }) => {
    const name = basename(new URL(url).pathname);
    const notFound = () => new Response(null, { status: 404 });
    if (!/^\w[\w.-]*$/.test(name)) return notFound();
    return net.fetch(new URL(`../renderer/${name}`, import.meta.url).href).catch(notFound);
  });
}
