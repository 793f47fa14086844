// The controls that change a federation: an admin's buttons, the description, and invitations.

import { ApiError, get, poll, request } from "./api.js";
import { h, patch } from "./dom.js";
import { confirmDialog, field, modal, searchInput } from "./forms.js";
import { badge, button, card, chips, empty, icon, overflow, toast } from "./widgets.js";

const MAX_ROWS = 100;

/**
 * Sends an admin's command, and then fetches the status.
 * @template {PathFor<"post"> & `/v1/federations/${string}`} P
 * @param {ViewContext} context
 * @param {P} path
 * @param {BodyOf<Paths[P]["post"]>} body
 */
const post = ({ federation, refresh }, path, body) =>
  request("post", path, /** @type {ParametersOf<Paths[P]["post"]>} */ ({ federation }), { body }).then(refresh);

/**
 * @param {ViewContext} context
 * @param {string} federate
 */
export function evict(context, federate) {
  const text = "It is resigned by its automatic resign directive, and told why.";
  confirmDialog({ title: `Evict ${federate}?`, text, action: "Evict", isDestructive: true }, () =>
    post(context, "/v1/federations/{federation}/evict", { federate }),
  );
}

/**
 * @param {ViewContext} context
 * @param {number} currentRate
 */
function askForPace(context, currentRate) {
  const text = "Logical time then goes no faster than this. A federation that is slower is not hurried.";
  const question = { title: "Pace to the wall clock", text, action: "Pace" };
  confirmDialog({ ...question, input: ["Logical time for each second", String(currentRate)] }, async (rate) => {
    if (!(Number(rate) > 0)) throw new Error("Give a number greater than 0.");
    await post(context, "/v1/federations/{federation}/time", { action: "pace", rate: Number(rate) });
  });
}

/**
 * @param {ViewContext} context
 * @param {Status} status
 */
function timeButtons(context, { control, federates }) {
  /** @param {"run" | "pause" | "step"} action */
  const command = (action) => () =>
    post(context, "/v1/federations/{federation}/time", { action }).catch((error) => toast(error.message));
  const pace = () => askForPace(context, control.mode === "paced" ? control.rate : 1);
  const isUntimed =
    federates.length > 0 && control.mode === "running" && !federates.some(({ constrained }) => constrained);
  const attributes = { disabled: isUntimed, title: isUntimed && "No federate is time-constrained" };
  return h(
    "div",
    { class: "group", role: "group", "aria-label": "Logical time" },
    control.mode === "paused"
      ? button([icon("run"), "Run"], command("run"))
      : button([icon("pause"), "Pause"], command("pause"), attributes),
    button([icon("step"), "Step"], command("step"), attributes),
    button([icon("pace"), "Pace"], pace, attributes),
    control.mode === "paced" && button([icon("run"), "Run"], command("run")),
  );
}

/**
 * @param {ViewContext} context
 * @param {Status} status
 */
function saveButtons(context, { lastSave, federates, operation }) {
  /**
   * @param {"Save" | "Restore"} action
   * @param {string} text
   */
  const dialogButton = (action, text) => {
    const question = { title: `${action} the federation`, text, action };
    const start = () =>
      confirmDialog({ ...question, input: ["Label", lastSave ?? ""] }, (label) =>
        post(context, `/v1/federations/{federation}/${action === "Save" ? "save" : "restore"}`, { label }),
      );
    return button(action, start, { disabled: federates.length === 0 || operation?.kind === "restore" });
  };
  return h(
    "div",
    "group",
    dialogButton("Save", "Every federate is told to save. A save with the same label is replaced."),
    dialogButton("Restore", "Every federate is told to go back to a save. The same types of federate must be joined."),
  );
}

/** @param {ViewContext} context */
export function steering(context) {
  const buttons = h("div", "row push");
  const destroy = () => {
    const text = "Its federates are disconnected. Its saves are kept.";
    confirmDialog(
      { title: `Destroy ${context.federation}?`, text, action: "Destroy", isDestructive: true },
      async () => {
        await request("delete", "/v1/federations/{federation}", { federation: context.federation });
        location.hash = "#/";
      },
    );
  };
  context.onStatus((status) =>
    patch(
      buttons,
      timeButtons(context, status),
      saveButtons(context, status),
      button("Destroy", destroy, { class: "danger" }),
    ),
  );
  return buttons;
}

/**
 * @param {Schemas["Federation"]} federation
 * @param {() => void} refresh
 */
export function editDescription({ name, description, labels }, refresh) {
  const [text, list] = [h("textarea", { rows: 5 }, description), h("input", { value: labels.join(", ") })];
  const fields = [field("Description", text), field("Labels, separated by commas", list)];
  modal({ title: `Describe ${name}`, action: "Save" }, fields, async () => {
    const given = new Set(list.value.split(",").map((label) => label.trim()));
    /** @type {BodyOf<Paths["/v1/federations/{federation}/about"]["put"]>} */
    const body = { description: text.value.trim(), labels: [...given].filter(Boolean) };
    await request("put", "/v1/federations/{federation}/about", { federation: name }, { body });
    refresh();
  });
}

/**
 * The federates that have listed themselves in the registry, each with a button that invites it.
 * @param {ViewContext} context
 */
export function listedFederates(context) {
  const search = searchInput("Name", () => refresh(), "Search the listed federates");
  const list = h("div");
  /** @type {Map<string, { text: string, tone?: "accent", problem?: string }>} The state of each invitation. */
  const outcomes = new Map();
  /** @type {[Schemas["FederateListing"][], Set<string>]} */
  let [all, members] = [[], new Set()];

  /** @param {string} federate */
  async function invite(federate) {
    if (members.has(federate) || outcomes.get(federate)?.text === "Inviting") return;
    outcomes.set(federate, { text: "Inviting" });
    render();
    try {
      const { status } = await request(
        "post",
        "/v1/federations/{federation}/invite",
        { federation: context.federation },
        { body: { federate } },
      );
      outcomes.set(federate, { text: status === 204 ? "Accepted" : "Invited", tone: "accent" });
      toast(status === 204 ? `${federate} has accepted.` : `${federate} is invited, and has yet to join.`);
      context.refresh();
    } catch (error) {
      outcomes.set(federate, { text: "Not invited", problem: /** @type {Error} */ (error).message });
    }
    render();
  }

  /** @param {Schemas["FederateListing"]} federate */
  function row({ name, description, labels }) {
    const outcome = outcomes.get(name);
    const state = members.has(name)
      ? badge("Joined", "good")
      : outcome && badge(outcome.text, outcome.problem ? "bad" : outcome.tone);
    // A double click sends one invitation. A joined federate keeps its button, since that may have the focus.
    /** @param {Event} event */
    const onclick = (event) => /** @type {MouseEvent} */ (event).detail < 2 && invite(name);
    const attributes = { class: "push", "aria-label": `Invite ${name}`, "aria-disabled": members.has(name) && "true" };
    const action = h("button", { type: "button", onclick, ...attributes }, "Invite");
    return h(
      "li",
      "",
      h("div", "row", h("span", "name", name), h("span", "", state), context.grant.role !== "observer" && action),
      description && h("p", "prose brief", description),
      chips(labels),
      outcome?.problem && h("p", { class: "problem", role: "alert" }, outcome.problem),
    );
  }

  function render() {
    const none = search.value.trim() ? "No listed federate matches." : "No federate has listed itself.";
    const note = overflow(all.length - MAX_ROWS, "Search to find them.");
    patch(list, all.length > 0 ? h("ul", "entries", all.slice(0, MAX_ROWS).map(row)) : empty(none), note);
  }

  async function load() {
    all = await get("/v1/registry/federates", { name: search.value.trim() }, context.signal);
    render();
  }

  const refresh = poll(2000, context.signal, load, (error) => {
    all = [];
    if (error instanceof ApiError && error.status === 401) context.showError(error);
    patch(list, h("p", "empty problem", error.message));
  });
  return {
    card: card("Listed federates", search, list),
    /** @param {string[]} names The names of the federates that have joined. */
    setMembers(names) {
      for (const name of names) if (!members.has(name) && outcomes.delete(name)) toast(`${name} has joined.`);
      members = new Set(names);
      if (all.length > 0) render();
    },
  };
}
