// The home page: the registry's federations, and the form that creates one.

import { callServices, get, poll } from "./api.js";
import { h, patch } from "./dom.js";
import { hashOf } from "./federation.js";
import { bytes, plural } from "./format.js";
import { cardForm, field, options, searchInput } from "./forms.js";
import { addresses, badge, button, card, empty, icon, iconButton, overflow } from "./widgets.js";

/** Base64 adds a third to this, and the server accepts 64 MiB by default. */
const UPLOAD_BYTES = 40 * 2 ** 20;
const MAX_ROWS = 100;

/**
 * Reads a file as bytes, so that the server works out the module's text encoding.
 * @param {File} file
 * @returns {Promise<Schemas["Module"]>}
 */
const readModule = (file) =>
  new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve({ name: file.name, content: { $base64: String(reader.result).split(",")[1] ?? "" } });
    reader.onerror = () => reject(new Error(`${file.name} cannot be read. If it is a folder, drop the files in it.`));
    reader.readAsDataURL(file);
  });

/** @param {AbortSignal} signal */
function createCard(signal) {
  /** @type {Map<string, File>} */
  const files = new Map();
  const [name, fileList] = [h("input", { required: true }), h("div")];
  const time = h("select", "", options(["HLAfloat64Time", "HLAinteger64Time"]));
  /** @type {HTMLInputElement} */
  const picker = h("input", { type: "file", multiple: true, class: "unseen", onchange: () => add(picker.files) });
  const dropZone = h(
    "label",
    "drop",
    icon("upload"),
    h("b", "", "Drop FOM files here, or choose them"),
    h("span", "faint", "XML, FED or a ZIP archive"),
    picker,
  );

  function renderFiles() {
    const rows = [...files.values()].map((file) => {
      const remove = iconButton("close", `Remove ${file.name}`, () => files.delete(file.name) && renderFiles());
      return h("div", "row", h("code", "", file.name), h("span", "faint push", bytes(file.size)), remove);
    });
    patch(fileList, rows);
  }

  /** @param {FileList | null | undefined} newFiles */
  function add(newFiles) {
    for (const file of newFiles ?? []) files.set(file.name, file);
    picker.value = "";
    name.value ||= [...files.keys()][0]?.replace(/\.[^.]*$/, "") ?? "";
    renderFiles();
    name.focus();
  }

  /** @param {DragEvent} event */
  function onDrag(event) {
    event.preventDefault();
    dropZone.classList.toggle("over", event.type === "dragover");
    if (event.type === "drop") add(event.dataTransfer?.files);
  }

  async function create() {
    if ([...files.values()].reduce((size, file) => size + file.size, 0) > UPLOAD_BYTES) {
      throw new Error(`The files may have ${bytes(UPLOAD_BYTES)} in all. Put them in a ZIP archive.`);
    }
    const modules = await Promise.all([...files.values()].map(readModule));
    await callServices([
      "createFederationExecution",
      { federation: name.value, modules, timeImplementation: time.value },
    ]);
    location.hash = hashOf(name.value);
  }

  for (const type of /** @type {const} */ (["dragover", "dragleave", "drop"]))
    addEventListener(type, onDrag, { signal });
  const fields = [dropZone, fileList, field("Name", name), field("Logical time", time)];
  return card("New federation", null, cardForm(fields, "Create", create));
}

/**
 * @param {Schemas["Federation"]} federation
 * @param {(label: string) => void} searchForLabel
 */
function federationRow({ name, description, labels, modules, members, endpoints, remote }, searchForLabel) {
  const href = (remote ? `${endpoints.server}/` : "") + hashOf(name);
  /** @param {string} label */
  const chip = (label) =>
    button(label, () => searchForLabel(label), { class: "badge accent", title: "Search for this label" });
  return h(
    "li",
    "",
    h(
      "div",
      "row",
      h("a", { class: "name", href }, name),
      remote && [badge("Other server", "warn"), h("code", "faint", endpoints.server)],
      h("span", "faint push", plural(members.length, "federate")),
    ),
    description && h("p", "prose brief", description),
    labels.length > 0 && h("div", "chips", labels.map(chip)),
    modules.length > 0 && h("span", "faint clipped", modules.join(", ")),
  );
}

/** @param {AbortSignal} signal */
function registryCard(signal) {
  const inputs = {
    name: searchInput("Any part", () => refresh()),
    label: searchInput("Separated by commas", () => refresh()),
    class: searchInput("Such as Aircraft", () => refresh()),
  };
  const [list, total] = [h("div"), h("span", { class: "faint", role: "status" })];

  /** @param {string} label */
  function searchForLabel(label) {
    inputs.label.value = label;
    inputs.label.focus();
    refresh();
  }

  async function search() {
    /** @type {QueryOf<"/v1/federations">} */
    const query = {
      name: inputs.name.value.trim(),
      label: inputs.label.value.trim(),
      class: inputs.class.value.trim(),
    };
    const all = await get("/v1/federations", query, signal);
    const none = Object.values(query).some(Boolean) ? "No federation matches." : "There is no federation yet.";
    const rows = all.slice(0, MAX_ROWS).map((one) => federationRow(one, searchForLabel));
    const note = overflow(all.length - MAX_ROWS, "Search to find them.");
    patch(list, rows.length > 0 ? h("ul", "entries", rows) : empty(none), note);
    patch(total, plural(all.length, "federation"));
  }

  const refresh = poll(2000, signal, search, (error) => patch(list, h("p", "empty problem", error.message)));
  const fields = [field("Name", inputs.name), field("Label", inputs.label), field("FOM class", inputs.class)];
  return card("Registry", total, h("div", { class: "terms", role: "search" }, fields), list);
}

/**
 * @param {Grant} grant
 * @param {Registry} registry
 * @param {AbortSignal} signal
 */
export function home(grant, { endpoints, gateway }, signal) {
  const left = h("div", "stack", registryCard(signal), addresses(endpoints));
  const content = grant.role === "observer" ? left : h("div", "split", left, createCard(signal));
  const head = h("div", "row", h("h1", { tabindex: -1 }, "Federations"), gateway && badge("Gateway", "accent"));
  return h("main", "centred stack", head, content);
}
