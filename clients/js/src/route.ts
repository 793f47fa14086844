/** Connects from Node: directly or through a forward proxy, with the system's or the user's certificates. */

import { readFileSync } from "node:fs";
import http from "node:http";
import https from "node:https";
import type net from "node:net";
import { text } from "node:stream/consumers";
import { rootCertificates } from "node:tls";
import { HttpsProxyAgent } from "https-proxy-agent";
import WebSocket from "ws";
import { HlaError } from "./error.js";
import type { Network, Route, Socket } from "./platform.js";
import { proxyFor, proxyUrl } from "./proxies.js";

/** An agent whose errors name the proxy, so that they are not mistaken for the server's. */
class Tunnel extends HttpsProxyAgent<string> {
  override async connect(...[request, options]: Parameters<HttpsProxyAgent<string>["connect"]>): Promise<net.Socket> {
    const who = `the proxy at ${this.proxy.host}`;
    let status = 0;
    request.once("proxyConnect", ({ statusCode }: { statusCode: number }) => (status = statusCode));
    const socket = await super.connect(request, options).catch((error: Error) => {
      throw new Error(`no tunnel through ${who}: ${error.message}`);
    });
    if (status === 200) return socket;
    const remedy =
      status === 407 ? "give its user and password, as http://USER:PASSWORD@HOST:PORT" : "it must allow CONNECT";
    throw new Error(`${who} refused with ${status}; ${remedy}`);
  }
}

function authorities(file: string): Buffer {
  try {
    return readFileSync(file);
  } catch (error) {
    throw new HlaError("ConnectionFailed", `cannot use ${file}: ${(error as Error).message}`);
  }
}

export function route(server: URL, { ca = process.env.WSHLA_CA, proxy }: Network): Route {
  const isSecure = server.protocol === "https:";
  const via =
    proxy === undefined ? proxyFor(server, process.env) : proxy ? proxyUrl(proxy, "a proxy's URL") : undefined;
  // The user's file is usually the server's own authority, so a proxy may have a certificate from the system's too.
  const proxyTrust = via?.protocol === "https:" && ca ? { ca: [...rootCertificates, authorities(ca)] } : {};
  const connection = { agent: via && new Tunnel(via, proxyTrust), ca: isSecure && ca ? authorities(ca) : undefined };
  return {
    open: (url) => new WebSocket(url, { ...connection, perMessageDeflate: false, maxPayload: 0 }) as unknown as Socket,
    async request(url, { body, ...options }) {
      const response = await new Promise<http.IncomingMessage>((resolve, reject) =>
        (isSecure ? https : http)
          .request(url, { ...connection, ...options }, resolve)
          .on("error", reject)
          .end(body),
      );
      return { status: response.statusCode!, body: await text(response) };
    },
  };
}
