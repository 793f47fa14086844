/** What differs between a browser and Node. This file has the browser's versions, which `node.ts` replaces. */

export interface Socket {
  onopen: (() => void) | null;
  onmessage: ((event: { data: string }) => void) | null;
  onerror: ((event: { message?: string }) => void) | null;
  onclose: ((event: { code: number; reason: string }) => void) | null;
  send(text: string): void;
  close(): void;
}

/** Node's TLS and proxy settings for reaching a server. A browser uses its own. */
export interface Network {
  /** A PEM file of the certificates to trust, in place of the system's. The default is `WSHLA_CA`. */
  ca?: string;
  /**
   * A forward proxy, as `http://[USER:PASSWORD@]HOST:PORT`. Without one, `HTTPS_PROXY`, `HTTP_PROXY` and `NO_PROXY`
   * apply to a server that is not on loopback.
   */
  proxy?: string;
}

export interface HttpRequest {
  method?: string;
  headers?: Record<string, string>;
  body?: string;
  signal?: AbortSignal;
}

/** Opens WebSockets and makes HTTP requests to one server. */
export interface Route {
  open: (url: URL) => Socket;
  request: (url: URL, request: HttpRequest) => Promise<{ status: number; body: string }>;
}

export interface Platform {
  route: (server: URL, network: Network) => Route;
  /** Reads the FOM module in a file, or in Node those in a folder. */
  read: (file: string | URL) => Promise<{ name: string; content: Uint8Array }[]>;
  variable: (name: string) => string | undefined;
  /** Stores a federate's part of each save. */
  store: {
    hash?: (text: string) => string;
    write: (path: string, value: object) => Promise<void>;
    /** Renames the draft to `path`, or deletes it if there is no `path`. */
    finishSave: (draft: string, path: string | undefined) => Promise<void>;
    read: (path: string) => Promise<unknown>;
  };
}

const noFiles = (): Promise<never> => Promise.reject(new Error("a browser has no folder for saves"));

export const platform: Platform = {
  route: () => ({
    open: (url) => new WebSocket(url) as unknown as Socket,
    async request(url, request) {
      const response = await fetch(url, request);
      return { status: response.status, body: await response.text() };
    },
  }),
  async read(file) {
    const response = await fetch(file);
    if (!response.ok) throw new Error(`${response.status} ${response.statusText}`);
    return [{ name: String(file).replace(/.*[/\\]/, ""), content: new Uint8Array(await response.arrayBuffer()) }];
  },
  variable: () => undefined,
  store: { write: noFiles, finishSave: noFiles, read: noFiles },
};
