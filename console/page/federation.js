// The page of one federation: the navigation between its views, its state, and a banner if it is stalled.

import { ApiError, get, poll } from "./api.js";
import { declarations } from "./declarations.js";
import { h, patch } from "./dom.js";
import { fom } from "./fom.js";
import { rounded } from "./format.js";
import { interactions } from "./interactions.js";
import { objects } from "./objects.js";
import { registryEntry, overview } from "./overview.js";
import { steering } from "./steering.js";
import { why } from "./why.js";
import { badge, icon } from "./widgets.js";

/** In a healthy federation some federate is always waiting, so only a wait this long counts as a stall. */
const STALL_SECONDS = 2;

/**
 * The argument of each view.
 * @typedef {object} ViewContext
 * @property {string} federation The federation's name.
 * @property {Grant} grant
 * @property {Registry} registry
 * @property {AbortSignal} signal Aborts when the user leaves the view.
 * @property {(listener: (status: Status, stalls: Stall[]) => void) => void} onStatus Calls the listener after each poll.
 * @property {(listener: (model: Model) => void) => void} onModel Fetches the FOM, and calls the listener with it.
 * @property {() => void} refresh Fetches the status now.
 * @property {(error: Error) => void} showError
 */

/** @type {[import("./widgets.js").Icon, string, (context: ViewContext) => Node][]} */
const VIEWS = [
  ["overview", "Overview", overview],
  ["objects", "Objects", objects],
  ["interactions", "Interactions", interactions],
  ["declarations", "Declarations", declarations],
  ["fom", "FOM", fom],
  ["why", "Why", why],
  ["registry", "Registry", registryEntry],
];

/**
 * @param {string} name
 * @param {string} view
 */
export const hashOf = (name, view = "overview") => `#/${encodeURIComponent(name)}/${view}`;

/**
 * @param {Status} status
 * @param {Stall | undefined} stall
 */
function stateBadge({ control, operation, federates }, stall) {
  if (operation) return badge(`${operation.kind === "save" ? "Saving" : "Restoring"} ${operation.label}`, "accent");
  if (control.mode === "paused") return badge(`Paused at ${rounded(control.time)}`, "accent");
  if (stall) return badge(stall.deadlock ? "Deadlocked" : "Waiting", stall.deadlock ? "bad" : "warn");
  if (control.mode === "paced") return badge(`Paced at ${control.rate} a second`, "good");
  return federates.length > 0 ? badge("Running", "good") : badge("No federates");
}

/**
 * @param {string} name
 * @param {Stall} stall
 */
function stallBanner(name, { deadlock, sentences }) {
  const link = h("a", { class: "push", href: hashOf(name, "why") }, "See why");
  return h("div", `banner ${deadlock ? "bad" : "warn"}`, h("strong", "", "Held up"), h("p", "", sentences[1]), link);
}

/**
 * @param {string} name
 * @param {string} wantedView
 * @param {Grant} grant
 * @param {Registry} registry
 * @param {AbortSignal} signal
 */
export function federation(name, wantedView, grant, registry, signal) {
  const views = VIEWS.filter(([key]) => !registry.gateway || key === "registry");
  const [currentView, , view] = views.find(([key]) => key === wantedView) ?? views[0];
  const [state, notice, body] = [h("span"), h("div", { hidden: true }), h("div")];
  /** @type {Parameters<ViewContext["onStatus"]>[0][]} */
  const listeners = [];

  /** @param {Child} banner */
  function showBanner(banner) {
    notice.hidden = !banner;
    patch(notice, banner);
  }

  /** @param {Error} error */
  function showError(error) {
    if (signal.aborted) return;
    // Rendering the page again brings up the sign-in form.
    if (error instanceof ApiError && error.status === 401) dispatchEvent(new Event("hashchange"));
    showBanner(h("div", { class: "banner bad", role: "alert" }, error.message));
  }

  async function loadStatus() {
    const [status, explanation] = await Promise.all([
      get("/v1/federations/{federation}/status", { federation: name }, signal),
      get("/v1/federations/{federation}/why", { federation: name, seconds: STALL_SECONDS }, signal),
    ]);
    const stalls = "stalls" in explanation ? explanation.stalls : [];
    const stall = stalls.find(({ culprits }) => culprits.length > 0);
    showBanner(currentView !== "why" && stall && stallBanner(name, stall));
    patch(state, stateBadge(status, stall));
    body.hidden = false;
    listeners.forEach((listener) => listener(status, stalls));
  }

  /** A gateway has no status to poll. */
  async function showGatewayBanner() {
    const text = "This federation runs in the upstream RTI. It can be joined here, but not watched or steered.";
    showBanner(h("div", "banner accent", h("strong", "", "Gateway"), h("p", "", text)));
  }

  const refresh = poll(1000, signal, registry.gateway ? showGatewayBanner : loadStatus, (error) => {
    body.hidden = error instanceof ApiError && error.status >= 400;
    patch(state, badge(body.hidden ? "Unavailable" : "Offline", "bad"));
    showError(error);
  });
  /** @type {ViewContext} */
  const context = {
    federation: name,
    grant,
    registry,
    signal,
    refresh,
    showError,
    onStatus: (listener) => listeners.push(listener),
    onModel: (listener) =>
      get("/v1/federations/{federation}/model", { federation: name }, signal).then(listener, showError),
  };
  body.append(view(context));
  const links = views.map(([key, title]) =>
    h("a", { href: hashOf(name, key), "aria-current": key === currentView && "page" }, icon(key), title),
  );
  const controls = grant.role === "admin" && !registry.gateway && steering(context);
  const head = h("div", "row", h("h1", { tabindex: -1 }, name), state, controls);
  const nav = h("nav", "", h("a", { href: "#/" }, icon("back"), "Federations"), links);
  return h("div", "frame", nav, h("main", "stack", head, notice, body));
}
