// The server's JSON API, which is all that the console uses.

/** The server's URL, including any path prefix. */
export const BASE = new URL("..", import.meta.url);
const TOKEN = `wshla token ${BASE.pathname}`;

/** A request that has failed. Its status is 0 if the server did not answer. */
export class ApiError extends Error {
  /**
   * @param {string} message
   * @param {number} status
   */
  constructor(message, status) {
    super(message);
    this.status = status;
  }
}

/** The token lasts as long as the tab. */
export const token = {
  get: () => sessionStorage.getItem(TOKEN),
  /** @param {string} secret */
  set: (secret) => sessionStorage.setItem(TOKEN, secret),
  forget: () => sessionStorage.removeItem(TOKEN),
};

/**
 * Sends a request, and throws an `ApiError` unless it succeeds.
 * @template {Method} M
 * @template {PathFor<M>} P
 * @param {M} method
 * @param {P} path As the OpenAPI document writes it.
 * @param {ParametersOf<Paths[P][M]>} parameters Those not in the path go in the query, unless they are empty.
 * @param {{ body?: BodyOf<Paths[P][M]>, signal?: AbortSignal }} options
 */
export async function request(method, path, parameters, { body, signal } = {}) {
  let filled = String(path);
  const query = new URLSearchParams();
  for (const [name, value] of Object.entries(parameters ?? {})) {
    if (path.includes(`{${name}}`)) filled = filled.replace(`{${name}}`, encodeURIComponent(String(value)));
    else if (value !== "") query.set(name, String(value));
  }
  const url = Object.assign(new URL(`.${filled}`, BASE), { search: query });
  const secret = token.get();
  const headers = new Headers(secret ? { authorization: `Bearer ${secret}` } : {});
  const response = await fetch(url, { method, headers, signal, body: JSON.stringify(body) }).catch((cause) => {
    throw signal?.aborted ? cause : new ApiError("The server does not answer.", 0);
  });
  if (response.ok) return response;
  const answer = await response.json().catch(() => ({}));
  throw new ApiError(answer.message ?? `The server answered ${response.status}.`, response.status);
}

/**
 * @template {PathFor<"get">} P
 * @param {P} path
 * @param {QueryOf<P>} parameters
 * @param {AbortSignal} [signal]
 * @returns {Promise<ResultOf<Paths[P]["get"]>>}
 */
export const get = async (path, parameters, signal) => (await request("get", path, parameters, { signal })).json();

/**
 * Connects, calls some HLA services and disconnects, all in one request. Throws the error of the first call that fails.
 * @param {...ServiceCall} calls
 */
export async function callServices(...calls) {
  /** @type {ServiceCall[]} */
  const batch = [["connect", {}], ...calls, ["disconnect", {}]];
  const body = batch.map(([method, params], id) => /** @type {const} */ ({ jsonrpc: "2.0", id, method, params }));
  /** @type {Schemas["Response"][]} */
  const answers = await (await request("post", "/v1/rpc", {}, { body })).json();
  const error = answers.find((answer) => answer.error)?.error;
  if (error) throw new ApiError(error.message, 409);
}

/**
 * Opens an interest stream. `EventSource` cannot be used, since it cannot send the token in a header.
 * @param {QueryOf<"/v1/federations/{federation}/stream">} filter
 * @param {AbortSignal} signal
 * @returns {AsyncGenerator<Schemas["Event"][]>} Batches of events. An empty batch comes as soon as the stream is open.
 */
export async function* stream(filter, signal) {
  const response = await request("get", "/v1/federations/{federation}/stream", filter, { signal });
  const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader();
  let unread = "";
  for (let chunk = await reader?.read(); chunk?.value !== undefined; chunk = await reader?.read()) {
    const lines = (unread + chunk.value).split("\n");
    unread = lines.pop() ?? "";
    yield lines.filter((line) => line.startsWith("data: ")).map((line) => JSON.parse(line.slice("data: ".length)));
  }
}

/**
 * Runs a task again and again, with a pause after each run, until the signal aborts. It waits while the tab is hidden.
 * @param {number | (() => number)} milliseconds
 * @param {AbortSignal} signal
 * @param {() => Promise<unknown>} task
 * @param {(error: Error) => void} onError
 * @returns {() => void} A function that ends the current pause.
 */
export function poll(milliseconds, signal, task, onError) {
  let wake = () => {};
  let isDue = false;
  void (async () => {
    do {
      isDue = false;
      await task().catch((error) => signal.aborted || onError(error));
      while (!isDue && !signal.aborted) {
        await new Promise((resume) => {
          wake = () => resume(null);
          setTimeout(resume, typeof milliseconds === "number" ? milliseconds : milliseconds());
        });
        isDue ||= !document.hidden;
      }
    } while (!signal.aborted);
  })();
  return () => {
    isDue = true;
    wake();
  };
}
