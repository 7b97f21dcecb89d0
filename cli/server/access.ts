import { parse, serialize } from "cookie";
import { randomBytes, timingSafeEqual } from "node:crypto";
import type { IncomingMessage } from "node:http";

/** Any port, because an SSH tunnel may have another than ours. Other names may be a site's, pointed here. */
const LOOPBACK_HOST = /^(127\.0\.0\.1|localhost|\[::1\])(:\d+)?$/i;

const newSecret = () => randomBytes(24).toString("hex");

function matches(given: string | null | undefined, secret: string): boolean {
  const bytes = Buffer.from(given ?? "");
  return bytes.length === secret.length && timingSafeEqual(bytes, Buffer.from(secret));
}

/** False for a request that another site's page made, or that was addressed to another name. */
export function isFromOwnPage({ headers: { host = "", origin } }: IncomingMessage): boolean {
  return LOOPBACK_HOST.test(host) && (origin === undefined || origin === `http://${host}`);
}

export function splitUrl({ url = "" }: IncomingMessage): { path: string; query: URLSearchParams } {
  const [path = "", query] = url.split("?");
  return { path, query: new URLSearchParams(query) };
}

/**
 * The token opens everything. The page's scripts and styles cannot carry it, so they get a cookie. Browsers
 * show cookies to every port of a host, so that one is a second secret which opens only those files.
 */
export function createAccess() {
  const token = newSecret();
  const fileSecret = newSecret();
  const cookieName = (request: IncomingMessage) => `trackbench-${request.socket.localPort}`;
  return {
    token,
    hasToken: (request: IncomingMessage) => matches(splitUrl(request).query.get("token"), token),
    hasCookie: (request: IncomingMessage) =>
      matches(parse(request.headers.cookie ?? "")[cookieName(request)], fileSecret),
    cookieFor: (request: IncomingMessage) =>
      serialize(cookieName(request), fileSecret, { httpOnly: true, sameSite: "strict", path: "/" }),
  };
}
