/** A server's registry: finding federations, and being invited into them. */

import { type Options, type ServerAccess, serverAccess } from "./ambassador.js";
import { HlaError } from "./error.js";
import { type Network, platform } from "./platform.js";
import type { Found, Invitation } from "./services.js";
import { RESUME_WINDOW } from "./session.js";
import { Waiters } from "./waiters.js";

/** A federation must match every condition that is given. */
export interface Search extends Network, Pick<Options, "url" | "token"> {
  /** A part of the name, in either case. */
  name?: string;
  labels?: readonly string[];
  /** An object or interaction class, by its dotted path or any end of that. */
  className?: string;
}

/** How the registry lists a federate. */
export interface Offer extends Network, Pick<Options, "url" | "token" | "resumeWindow"> {
  description?: string;
  labels?: readonly string[];
  /** For how many seconds the listing outlasts a federate that has died. The default is 60. */
  lease?: number;
}

/** In seconds. */
const [LONG_POLL, TIMEOUT, RETRY_DELAY, UNLIST_TIMEOUT] = [20, 30, 0.25, 2];

interface JoinTarget extends Network {
  url: string | URL;
  token: string;
  name?: string;
}

/** How to join each `Found` or `Invitation`. It is not a property, so that logging or copying one leaks no token. */
const joinTargets = new WeakMap<Found | Invitation, JoinTarget>();

/** The registry's token must not go to any other server. */
const withoutToken = ({ endpoints }: Found | Invitation): JoinTarget => ({ url: endpoints.server, token: "" });

export function joinTarget(source: Found | Invitation): JoinTarget & { federation: string } {
  const federation = "federation" in source ? source.federation : source.name;
  return { federation, ...(joinTargets.get(source) ?? withoutToken(source)) };
}

async function request<T>(
  { url, token, ...network }: ServerAccess,
  method: string,
  path: string,
  seconds: number,
  body?: object,
): Promise<T> {
  const failed = (cause: string): HlaError =>
    new HlaError("ConnectionFailed", `no answer from a registry at ${url.host}: ${cause}`);
  const { status, body: text } = await platform
    .route(url, network)
    .request(new URL(path, url), {
      method,
      headers: token ? { authorization: `Bearer ${token}` } : undefined,
      body: JSON.stringify(body),
      signal: AbortSignal.timeout(seconds * 1000),
    })
    .catch((error: Error) => {
      throw failed((error.cause instanceof Error && error.cause.message) || error.message);
    });
  const answer: unknown = status === 204 ? null : await new Response(text).json().catch(() => undefined);
  if (status < 300 && answer !== undefined) return answer as T;
  const message = (answer as { message?: string } | undefined)?.message;
  if (!message) throw failed(`${status}; is that URL a wshla server?`);
  if (status === 400 || status === 413) throw new TypeError(message);
  throw new HlaError(
    status === 401 ? "InvalidCredentials" : status === 403 ? "Unauthorized" : "RTIinternalError",
    message,
  );
}

/** The federations that match and that the token may see, the registry's own first. */
export async function find({ name = "", labels = [], className = "", ...options }: Search = {}): Promise<Found[]> {
  if (typeof labels === "string") throw new TypeError("labels must be an array");
  const registry = serverAccess(options);
  const query = new URLSearchParams({ name, label: labels.join(), class: className });
  const all = await request<Found[]>(registry, "GET", `v1/federations?${query.toString()}`, TIMEOUT);
  for (const found of all) joinTargets.set(found, found.remote ? { ...registry, ...withoutToken(found) } : registry);
  return all;
}

/** A listed federate's invitations. Its lease is renewed until it is closed, or a loop over it is left. */
export class Invitations implements AsyncIterable<Invitation>, AsyncDisposable {
  readonly #name: string;
  readonly #path: string;
  readonly #offer: Offer;
  readonly #registry: ServerAccess;
  readonly #waiters = new Waiters();
  #closing: Promise<void> | undefined;
  #after = 0;
  /** Only one invitation is held here. Later ones wait in the registry, which limits their number. */
  #next: Invitation | undefined;
  #isOver = false;
  #failure: Error | undefined;

  private constructor(name: string, offer: Offer) {
    [this.#name, this.#offer, this.#registry] = [name, offer, serverAccess(offer)];
    this.#path = `v1/registry/federates/${encodeURIComponent(name)}`;
  }

  /** @internal */
  static async open(name: string, offer: Offer): Promise<Invitations> {
    const listed = new Invitations(name, offer);
    await listed.#put(0);
    void listed
      .#renew()
      .catch((error: Error) => void (listed.#failure = error))
      .finally(() => {
        listed.#isOver = true;
        listed.#waiters.wake();
      });
    return listed;
  }

  /** Takes the next invitation, or gives `undefined` if none comes within `timeout` seconds or the listing has ended. */
  async nextInvitation(timeout = Infinity): Promise<Invitation | undefined> {
    const deadline = performance.now() + timeout * 1000;
    // Even a timeout of 0 lets the socket be read once.
    while (!(this.#next ?? this.#closing ?? this.#isOver)) {
      await this.#waiters.wait(deadline);
      if (!(performance.now() < deadline)) break;
    }
    if (this.#closing) return undefined;
    const next = this.#next;
    if (!next && this.#failure) throw this.#failure;
    this.#next = undefined;
    this.#waiters.wake();
    return next;
  }

  /** Unlists the federate. */
  close(): Promise<void> {
    this.#closing ??= this.#unlist();
    this.#waiters.wake();
    return this.#closing;
  }

  async *[Symbol.asyncIterator](): AsyncGenerator<Invitation> {
    try {
      for (let next; (next = await this.nextInvitation());) yield next;
    } finally {
      await this.close();
    }
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.close();
  }

  async #put(wait: number): Promise<Invitation | undefined> {
    const { description, labels, lease } = this.#offer;
    const body = { description, labels, lease, wait, after: this.#after };
    return (await request<{ invitations: Invitation[] }>(this.#registry, "PUT", this.#path, wait + TIMEOUT, body))
      .invitations[0];
  }

  async #renew(): Promise<void> {
    const { lease = 60, resumeWindow = RESUME_WINDOW } = this.#offer;
    let failingSince: number | undefined;
    while (!this.#closing) {
      try {
        const invitation = await this.#put(LONG_POLL);
        failingSince = undefined;
        if (!invitation) continue;
        await this.#until(() => this.#closing ?? !this.#next, lease / 4);
        if (this.#next) continue;
        joinTargets.set(invitation, { ...this.#registry, name: this.#name });
        [this.#next, this.#after] = [invitation, invitation.number];
        this.#waiters.wake();
      } catch (error) {
        const isTemporary = ["ConnectionFailed", "RTIinternalError"].includes((error as Error).name);
        failingSince ??= performance.now();
        if (!isTemporary || performance.now() - failingSince >= resumeWindow * 1000) throw error;
        await this.#until(() => this.#closing, RETRY_DELAY);
      }
    }
  }

  /** A renewal in flight would list the federate again. So this unlists until the renewals stop, then once more. */
  async #unlist(): Promise<void> {
    if (this.#failure) return;
    const unlist = (): Promise<unknown> =>
      request(this.#registry, "DELETE", this.#path, UNLIST_TIMEOUT).catch(() => null);
    for (const end = performance.now() + UNLIST_TIMEOUT * 1000; !this.#isOver && performance.now() < end;) {
      await unlist();
      await this.#until(() => this.#isOver, RETRY_DELAY);
    }
    await unlist();
  }

  async #until(holds: () => unknown, seconds: number): Promise<void> {
    const deadline = performance.now() + seconds * 1000;
    while (!holds() && performance.now() < deadline) await this.#waiters.wait(deadline);
  }
}

/** Lists a federate, so that it can be invited into federations. */
export function offer(name: string, settings: Offer = {}): Promise<Invitations> {
  return Invitations.open(name, settings);
}
