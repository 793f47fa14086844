/** Finds the forward proxy that the environment's variables name for a server. */

import { BlockList, isIP } from "node:net";
import { HlaError } from "./error.js";

const LOOPBACK = /^(localhost|127(\.\d+){3}|::1)$/;

/** `source` says where the URL comes from. The error does not quote the URL, which may hold a secret. */
export function proxyUrl(url: string, source: string): URL {
  if (/^https?:\/\//i.test(url) && URL.canParse(url)) return new URL(url);
  const form = "http://[USER:PASSWORD@]HOST:PORT, or the same with https://; SOCKS is not supported";
  throw new HlaError("ConnectionFailed", `${source} must be ${form}`);
}

export function proxyFor(server: URL, variables: NodeJS.ProcessEnv): URL | undefined {
  const firstSet = (...names: string[]): [name: string, value: string] | undefined => {
    const name = names.flatMap((name) => [name.toLowerCase(), name]).find((name) => variables[name]?.trim());
    return name ? [name, variables[name]!.trim()] : undefined;
  };
  const isSecure = server.protocol === "https:";
  const [host, port] = [bare(server.hostname), Number(server.port || (isSecure ? 443 : 80))];
  const exceptions = firstSet("NO_PROXY")?.[1].toLowerCase().split(/[,\s]/) ?? [];
  if (LOOPBACK.test(host) || exceptions.some((entry) => covers(entry, host, port))) return undefined;
  // In a CGI program, the sender of the request sets HTTP_PROXY.
  const names = isSecure ? ["HTTPS_PROXY"] : "REQUEST_METHOD" in variables ? [] : ["HTTP_PROXY"];
  const [name, url] = firstSet(...names, "ALL_PROXY") ?? [];
  return name && url ? proxyUrl(url.includes("://") ? url : `http://${url}`, name) : undefined;
}

/** A host without the brackets of IPv6, or a final dot. */
function bare(host: string): string {
  return host.replace(/^\[|\]$|\.$/g, "");
}

/** Whether an entry of NO_PROXY stands for a host and port. */
function covers(entry: string, host: string, port: number): boolean {
  const [, withoutPort = entry, given = port] = /^(\[.*\]|[^:]*):(\d+)$/.exec(entry) ?? [];
  const pattern = bare(withoutPort);
  if (Number(given) !== port) return false;
  if (pattern.startsWith("*")) return host.endsWith(pattern.slice(1));
  const version = isIP(host);
  if (!version) return `.${host}`.endsWith(`.${pattern.replace(/^\./, "")}`);
  const [family, allBits] = version === 4 ? (["ipv4", 32] as const) : (["ipv6", 128] as const);
  const [, address = "", bits = allBits] = /^([^/]*)(?:\/(\d+))?$/.exec(pattern) ?? [];
  if (isIP(address) !== version || Number(bits) > allBits) return false;
  const range = new BlockList();
  range.addSubnet(address, Number(bits), family);
  return range.check(host, family);
}
