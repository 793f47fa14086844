import { HlaError, ignoring } from "./error.js";
import { RESUME_WINDOW, Session } from "./session.js";
import { type Network, platform, type Route } from "./platform.js";
import { type Callback, type OrderType, Services } from "./services.js";

/** How to reach a server. */
export interface Options extends Network {
  /** An http, https, ws or wss URL. The default is `WSHLA_URL` in Node, or else http://127.0.0.1:15164. */
  url?: string | URL;
  /** The default is `WSHLA_TOKEN` in Node. */
  token?: string;
  /** With "raw", every attribute and parameter is the base64 of its HLA encoding. */
  values?: "typed" | "raw";
  /** For how many seconds to go on trying to resume after the link has broken. The default is 600. */
  resumeWindow?: number;
}

function baseOf(given: string | URL): URL {
  const web = String(given).trim().replace(/^ws/i, "http");
  // The URL is not repeated, since it may hold a secret.
  if (!/^https?:\/\/[^@/]+(\/|$)/i.test(web) || !URL.canParse(web)) {
    throw new HlaError("ConnectionFailed", "the URL must be SCHEME://HOST[:PORT][/PATH], with http, https, ws or wss");
  }
  const url = new URL(web);
  url.pathname = url.pathname.replace(/\/?$/, "/");
  return url;
}

/** A server's URL, and the token for it, which is empty if there is none. */
export interface ServerAccess extends Network {
  url: URL;
  token: string;
}

export function serverAccess({ url, token, ca, proxy }: Options): ServerAccess {
  return {
    ca,
    proxy,
    url: baseOf(url ?? platform.variable("WSHLA_URL") ?? "http://127.0.0.1:15164"),
    token: (token ?? platform.variable("WSHLA_TOKEN") ?? "").trim(),
  };
}

/** A session with an RTI, with a method for every standard service. Calls run in order, whether or not they are awaited. */
export class Ambassador extends Services implements AsyncDisposable {
  /** @internal */
  readonly session: Session;
  /** @internal It is shown each call as it is made, and returns the promise that the caller gets. */
  observer: ((service: string, args: object, result: Promise<unknown>) => Promise<unknown>) | undefined;
  readonly #base: URL;
  readonly #token: string;
  readonly #route: Route;

  /** Opens a session, on which `connect` is the next call. The function {@link connect} does both. */
  constructor({ values = "typed", resumeWindow = RESUME_WINDOW, ...options }: Options = {}) {
    super();
    ({ url: this.#base, token: this.#token } = serverAccess(options));
    this.#route = platform.route(this.#base, options);
    const rpc = new URL(`v1/rpc?values=${values}`, this.#base);
    rpc.protocol = rpc.protocol.replace("http", "ws");
    this.session = new Session(this.#route, rpc, resumeWindow * 1000);
  }

  protected call<Result>(service: string, args?: object): Promise<Result> {
    const credentials = service === "connect" && this.#token && { type: "HLAplainTextPassword", data: this.#token };
    const result = this.session.call(service, credentials ? { credentials, ...args } : args);
    return (this.observer?.(service, args ?? {}, result) ?? result) as Promise<Result>;
  }

  /** Takes the next callback, or gives `undefined` if none comes within `timeout` seconds. */
  async nextCallback(timeout = Infinity): Promise<Callback | undefined> {
    const deadline = performance.now() + timeout * 1000;
    for (let hasWaited = false; ; hasWaited = true) {
      const callback = this.session.take();
      if (callback) return callback;
      if (this.session.end) throw this.session.end;
      // Even a timeout of 0 lets the socket be read once.
      if (hasWaited && !(performance.now() < deadline)) return undefined;
      await this.session.waiters.wait(deadline);
    }
  }

  /** The names of a class's attributes, inherited ones too, from the server's registry. */
  async attributesOf(federation: string, className: string): Promise<string[]> {
    return Object.keys(((await this.#fetchClass(federation, className, "")) as { properties: object }).properties);
  }

  /** The order type of each attribute of a class in the FOM, from the server's registry. */
  async ordersOf(federation: string, className: string): Promise<Map<string, OrderType>> {
    const orders = (await this.#fetchClass(federation, className, "/orders")) as Record<string, OrderType>;
    return new Map(Object.entries(orders));
  }

  async #fetchClass(federation: string, className: string, ending: string): Promise<unknown> {
    const path = `v1/federations/${encodeURIComponent(federation)}/objectClasses/${encodeURIComponent(className)}`;
    const headers = this.#token ? { authorization: `Bearer ${this.#token}` } : undefined;
    const { status, body } = await this.#route.request(new URL(path + ending, this.#base), { headers });
    const answer = JSON.parse(body) as { message: string };
    if (status !== 200) throw new HlaError(status === 404 ? "NameNotFound" : "RTIinternalError", answer.message);
    return answer;
  }

  /** Resigns if the federate is joined, tries to destroy a federation if one is named, and disconnects. */
  async close(destroy?: string): Promise<void> {
    const isGone = ignoring("NotConnected", "ConnectionFailed", "FederateNotExecutionMember");
    const isNotOurs = ignoring("FederatesCurrentlyJoined", "FederationExecutionDoesNotExist", "Unauthorized");
    try {
      await this.resignFederationExecution({ action: "CancelThenDeleteThenDivest" }).catch(isGone);
      if (destroy !== undefined)
        await this.destroyFederationExecution({ federation: destroy }).catch(isNotOurs).catch(isGone);
      await this.disconnect().catch(isGone);
    } finally {
      this.session.close(new HlaError("NotConnected", "the session has been closed"));
    }
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.close();
  }
}

/** Connects to a wshla server. */
export async function connect(options?: Options): Promise<Ambassador> {
  return (await connectWith(options)).rti;
}

/** As {@link connect}, with the additional settings. It also returns the server's message. */
export async function connectWith(options?: Options, settings?: string): Promise<{ rti: Ambassador; message: string }> {
  const rti = new Ambassador(options);
  try {
    const { message } = await rti.connect(settings === undefined ? {} : { configuration: { settings } });
    return { rti, message };
  } catch (error) {
    rti.session.close(new HlaError("NotConnected", "connecting failed"));
    throw error;
  }
}
