// Node's own fetch takes no notice of HTTPS_PROXY. This one is large, so only a download loads it.
export { EnvHttpProxyAgent, fetch } from "undici";
