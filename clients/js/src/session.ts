/**
 * A session with the server's JSON binding. Its link is a WebSocket, which is replaced if it breaks.
 *
 * Calls are numbered and kept until they are answered. After a resume they are sent again, and the server runs each
 * number once. Callbacks are numbered too, and acknowledged as the federate takes them, so the server knows which ones
 * the federate has seen, and can slow the senders when it falls behind.
 */

import { type ExceptionName, HlaError } from "./error.js";
import type { Route, Socket } from "./platform.js";
import type { Callback } from "./services.js";
import { exact } from "./values.js";
import { Waiters } from "./waiters.js";

/** The default, in seconds. It is long enough for a server to be restarted or upgraded. */
export const RESUME_WINDOW = 600;
/** Calls go out together at the end of a microtask, or once they have this many characters. */
const BATCH = 32 << 10;
/** Calls are held back while this many are unanswered. The server keeps more answers than this for a resume. */
const WINDOW = 20_000;
/** Without a call to carry it, an acknowledgement goes after a millisecond, or after this many callbacks. */
const UNACKNOWLEDGED = 1024;
/** A link that is silent for this many milliseconds is probed, and after as many again it counts as broken. */
const PROBE_INTERVAL = 10_000;
const MAX_BACKOFF = 1000;
/** The JSON-RPC ids of a probe, whose answer only shows that the link works, and of a resume. */
const [PROBE, RESUME] = [0, -1];
/** The WebSocket close codes that a resume would meet again: a protocol error, and a message that is too big. */
const FINAL_CODES = [1002, 1009];

interface Incoming {
  id?: number | null;
  result?: unknown;
  error?: { message: string; data?: { exception?: ExceptionName | null } };
  params?: Callback;
}

interface Call {
  method: string;
  text: string;
  resolve: (result: unknown) => void;
  reject: (error: Error) => void;
}

export class Session {
  /** Why the session is over. */
  end: HlaError | undefined;
  /** They are woken when a callback comes or the session ends. */
  readonly waiters = new Waiters();
  readonly #route: Route;
  readonly #url: URL;
  readonly #resumeWindow: number;
  #socket: Socket | undefined;
  /** Whether the socket is open and any resume has succeeded, so that calls may go out. */
  #isReady = false;
  #sessionId: string | undefined;
  #brokenSince = 0;
  #backoff = 0;
  #silentTicks = 0;
  #livenessTimer: ReturnType<typeof setInterval> | undefined;

  readonly #calls = new Map<number, Call>();
  #lastCall = 0;
  #lastSent = 0;
  #lastAnswered = 0;
  #unsentLength = 0;

  #inbox: Callback[] = [];
  #next = 0;
  #received = 0;
  #taken = 0;
  #acknowledged = 0;
  #acknowledgeTimer: ReturnType<typeof setTimeout> | undefined;

  constructor(route: Route, url: URL, resumeWindow: number) {
    this.#route = route;
    this.#url = url;
    this.#resumeWindow = resumeWindow;
    this.#dial();
    this.#livenessTimer = setInterval(() => this.#checkLiveness(), PROBE_INTERVAL);
  }

  call(method: string, args: object = {}): Promise<unknown> {
    return new Promise((resolve, reject) => {
      if (this.end) throw this.end;
      const [params, id] = [JSON.stringify(exact(args)), ++this.#lastCall];
      const text = `{"id":${id},"sequence":${id},"method":"${method}","params":${params}}`;
      this.#calls.set(id, { method, text, resolve, reject });
      if (this.#unsentLength === 0) queueMicrotask(() => this.#write());
      this.#unsentLength += text.length;
      if (this.#unsentLength >= BATCH) this.#write();
    });
  }

  /** The number of the last callback that has arrived. */
  get received(): number {
    return this.#received;
  }

  /** Takes the next callback, if there is one. Callbacks that arrived before the session ended can still be taken. */
  take(): Callback | undefined {
    const callback = this.#inbox[this.#next];
    if (!callback) return undefined;
    if (++this.#next * 2 >= this.#inbox.length) [this.#inbox, this.#next] = [this.#inbox.slice(this.#next), 0];
    this.#taken = callback.number;
    if (this.#taken - this.#acknowledged >= UNACKNOWLEDGED) this.#write();
    this.#acknowledgeTimer ??= setTimeout(() => {
      this.#acknowledgeTimer = undefined;
      this.#write();
    }, 1);
    return callback;
  }

  close(why: HlaError): void {
    this.end ??= why;
    clearInterval(this.#livenessTimer);
    this.#closeSocket();
    this.#calls.forEach((call) => call.reject(why));
    this.#calls.clear();
    this.waiters.wake();
  }

  #write(): void {
    this.#unsentLength = 0;
    if (!this.#isReady) return;
    let batch = this.#taken > this.#acknowledged ? `,${this.#acknowledgement()}` : "";
    while (this.#lastSent < Math.min(this.#lastCall, this.#lastAnswered + WINDOW)) {
      batch += `,${this.#calls.get(++this.#lastSent)!.text}`;
      if (batch.length < BATCH) continue;
      this.#socket!.send(`[${batch.slice(1)}]`);
      batch = "";
    }
    if (batch) this.#socket!.send(`[${batch.slice(1)}]`);
  }

  #acknowledgement(id?: number): string {
    this.#acknowledged = this.#taken;
    return JSON.stringify({ id, method: "acknowledge", params: { number: this.#taken } });
  }

  #dial(): void {
    if (this.end) return;
    const socket = (this.#socket = this.#route.open(this.#url));
    this.#silentTicks = 0;
    socket.onopen = () => {
      this.#isReady = !this.#sessionId;
      const params = { session: this.#sessionId, after: this.#taken };
      if (this.#sessionId) socket.send(JSON.stringify({ id: RESUME, method: "resume", params }));
      this.#write();
    };
    socket.onmessage = ({ data }) => {
      this.#silentTicks = 0;
      const incoming = JSON.parse(data) as Incoming | Incoming[];
      if (Array.isArray(incoming)) incoming.forEach((one) => this.#receive(one));
      else this.#receive(incoming);
      if (this.#unsentLength === 0 && this.#lastSent < this.#lastCall) this.#write();
    };
    socket.onerror = ({ message }) => this.#onBreak(message || "it cannot be reached, or does not allow this origin");
    socket.onclose = ({ code, reason }) => {
      if (FINAL_CODES.includes(code)) this.#loseSession(reason);
      else this.#onBreak(reason || "the connection was closed");
    };
  }

  #receive({ id, result, error, params }: Incoming): void {
    if (params) return this.#enqueue(params);
    if (id === RESUME) {
      return error
        ? this.#loseSession(`the link broke, and the RTI would not resume it: ${error.message}`)
        : this.#onResumed();
    }
    const call = this.#calls.get(id ?? PROBE);
    if (!call) return;
    this.#calls.delete(id!);
    this.#lastAnswered = id!;
    if (error) {
      const exception = error.data?.exception;
      return call.reject(exception ? new HlaError(exception, error.message) : new TypeError(error.message));
    }
    if (call.method === "connect") {
      this.#sessionId = (result as { session: string }).session;
      this.#received = this.#taken = 0;
      // Until the first acknowledgement, the server counts a callback as seen once it has sent it.
      this.#socket!.send(this.#acknowledgement());
    }
    if (call.method === "disconnect") this.#sessionId = undefined;
    call.resolve(result);
  }

  #enqueue(callback: Callback): void {
    // A resume starts after the last callback that was taken, so the ones still in the inbox arrive again.
    if (callback.number <= this.#received) return;
    this.#received = callback.number;
    this.#inbox.push(callback);
    if (callback.callback === "connectionLost") this.close(new HlaError("NotConnected", callback.reason));
    this.waiters.wake();
  }

  #onResumed(): void {
    [this.#isReady, this.#backoff, this.#lastSent] = [true, 0, this.#lastAnswered];
    this.#socket!.send(this.#acknowledgement());
    this.#write();
  }

  #checkLiveness(): void {
    if (++this.#silentTicks > 2) this.#onBreak("it does not answer");
    else if (this.#silentTicks === 2 && this.#isReady) this.#socket!.send(this.#acknowledgement(PROBE));
  }

  #closeSocket(): void {
    const socket = this.#socket;
    [this.#socket, this.#isReady] = [undefined, false];
    if (!socket) return;
    socket.onopen = socket.onmessage = socket.onclose = socket.onerror = () => undefined;
    socket.close();
  }

  #onBreak(cause: string): void {
    if (!this.#socket) return;
    if (!this.#sessionId) {
      const remedy = cause.includes("certificate")
        ? "; name its authority in WSHLA_CA"
        : cause.includes("proxy")
          ? ""
          : "; is `wshla serve` running there?";
      return this.close(
        new HlaError("ConnectionFailed", `no session with an RTI at ${this.#url.host}: ${cause}${remedy}`),
      );
    }
    if (this.#isReady) this.#brokenSince = performance.now();
    this.#closeSocket();
    if (performance.now() - this.#brokenSince >= this.#resumeWindow) {
      return this.#loseSession(`the link to ${this.#url.host} stayed broken: ${cause}`);
    }
    setTimeout(() => this.#dial(), this.#backoff);
    this.#backoff = Math.min(2 * this.#backoff + 10, MAX_BACKOFF);
  }

  #loseSession(reason: string): void {
    this.#enqueue({ number: this.#received + 1, callback: "connectionLost", reason });
  }
}
