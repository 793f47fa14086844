// The log of interactions, and the form that sends one.

import { callServices, get, poll, stream } from "./api.js";
import { h, patch } from "./dom.js";
import { editor, toNumber } from "./editor.js";
import { ancestry } from "./fom.js";
import { preview, plural, previewMembers, rounded, shortName, timeOfDay } from "./format.js";
import { cardForm, field, options } from "./forms.js";
import { badge, button, card, empty, table, toast } from "./widgets.js";

const MAX_ROWS = 200;
/** The server skips interactions beyond this many a second, since nobody could read them. */
const MAX_RATE = 50;

/** @param {Schemas["TrafficEvent"]} interaction */
const row = (interaction) => [
  h("code", "faint number", timeOfDay(interaction.at)),
  [
    h("span", { class: "name", title: interaction.class }, shortName(interaction.class ?? "")),
    interaction.object && ` to ${interaction.object}`,
  ],
  interaction.federate,
  interaction.time === undefined ? "–" : rounded(interaction.time),
  [
    h("code", "", previewMembers(interaction.values, 400)),
    interaction.tag !== undefined && h("code", "faint", ` tag ${preview(interaction.tag, 60)}`),
  ],
];

/**
 * @param {ViewContext} context
 * @param {string[]} classes
 */
function log(context, classes) {
  const [list, state] = [h("div"), h("span", "row")];
  const classSelect = h(
    "select",
    { "aria-label": "Class to log", onchange: () => listen() },
    h("option", { value: "" }, "All classes"),
    options(classes),
  );
  /** @type {Schemas["TrafficEvent"][]} */
  let rows = [];
  let [streamController, isFrozen, skipped] = [new AbortController(), false, 0];
  const freeze = button("Freeze", () => {
    isFrozen = !isFrozen;
    freeze.textContent = isFrozen ? "Follow" : "Freeze";
    draw();
  });

  function draw() {
    patch(state, skipped > 0 && badge(`${plural(skipped, "interaction")} skipped`, "warn"), badge("Live", "good"));
    if (isFrozen) return;
    const headings = ["At", "Class", "From", "#Time", "Parameters"];
    patch(list, table(headings, rows.map(row), "Interactions appear here as they are sent."));
  }

  function listen() {
    streamController.abort();
    [streamController, rows, skipped] = [new AbortController(), [], 0];
    const signal = AbortSignal.any([context.signal, streamController.signal]);
    /** @type {QueryOf<"/v1/federations/{federation}/stream">} */
    const filter = {
      federation: context.federation,
      only: "interactions",
      class: classSelect.value,
      maxInteractionRate: MAX_RATE,
    };
    let drawTimer = 0;
    const read = async () => {
      for await (const events of stream(filter, signal)) {
        for (const event of events) {
          if (event.event === "end") throw new Error(event.reason);
          if (event.event === "interaction") rows.unshift(event);
          if (event.event === "skipped") skipped += event.interactions;
        }
        rows.splice(MAX_ROWS);
        drawTimer ||= window.setTimeout(() => ((drawTimer = 0), signal.aborted || draw()), 100);
      }
    };
    poll(2000, signal, read, () => patch(state, badge("Not connected", "bad")));
  }

  listen();
  return card("Log", [state, classSelect, freeze], list);
}

/**
 * The editor of one parameter, with a checkbox that says whether to send it.
 * @param {Schemas["DefinitionMember"]} parameter
 * @param {Schema} schema The schema of the parameter's class.
 */
function parameterEditor({ name, dataType }, schema) {
  const typed = schema.properties?.[name]?.anyOf?.[0];
  if (!typed) return undefined;
  const { node, read } = editor(typed, schema.$defs ?? {}, name);
  const box = h("fieldset", "bare", node);
  const checkbox = h("input", { type: "checkbox", checked: true, "aria-label": `Send ${name}` });
  checkbox.onchange = () => (box.disabled = !checkbox.checked);
  const label = h("label", "row", checkbox, h("span", "name", name), h("code", "faint push", dataType));
  return { name, read, checkbox, node: h("div", "field", label, box) };
}

/**
 * @param {ViewContext} context
 * @param {Model} model
 * @param {string[]} classes
 */
function sendForm(context, model, classes) {
  const classSelect = h(
    "select",
    { required: true, onchange: () => choose().catch(context.showError) },
    options(classes),
  );
  const [parameters, name] = [h("div", "stack tight"), h("input", { required: true, value: "console" })];
  const [tag, time] = [h("input"), h("input", { inputmode: "decimal" })];
  let values = () => ({});

  async function choose() {
    const chosen = classSelect.value;
    /** @type {Schema} */
    const schema = await get(
      "/v1/federations/{federation}/interactionClasses/{class}",
      { federation: context.federation, class: chosen },
      context.signal,
    );
    if (chosen !== classSelect.value) return;
    const all = ancestry(model.interactionClasses, chosen).flatMap((ancestor) => ancestor.members);
    const parts = all.flatMap((parameter) => parameterEditor(parameter, schema) ?? []);
    parameters.replaceChildren(
      ...(schema.description ? [h("p", "faint", schema.description)] : []),
      ...parts.map(({ node }) => node),
    );
    values = () =>
      Object.fromEntries(parts.filter(({ checkbox }) => checkbox.checked).map(({ name, read }) => [name, read()]));
  }

  // The console resigns at once. If it stayed joined, it would hold up every synchronization point and save while
  // its tab was asleep.
  async function send() {
    const timestamp = time.value.trim() ? toNumber(time.value) : undefined;
    await callServices(
      ["joinFederationExecution", { federation: context.federation, name: name.value, federateType: "wshla console" }],
      ["publishInteractionClass", { class: classSelect.value }],
      ["sendInteraction", { class: classSelect.value, values: values(), tag: tag.value, time: timestamp }],
      ["resignFederationExecution", { action: "NoAction" }],
    );
    toast(`Sent ${classSelect.value}.`);
  }

  choose().catch(context.showError);
  const fields = [
    field("Class", classSelect),
    parameters,
    h("div", "thirds", field("Join as", name), field("Tag", tag), field("Timestamp", time)),
  ];
  return cardForm(fields, "Join and send", send);
}

/** @param {ViewContext} context */
export function interactions(context) {
  const view = h("div");
  context.onModel((model) => {
    const names = model.interactionClasses.filter(({ parent }) => parent).map(({ name }) => name);
    const { own = [], mom = [] } = Object.groupBy(names, (name) =>
      name.split(".")[0] === "HLAmanager" ? "mom" : "own",
    );
    const classes = [...own.sort(), ...mom];
    const sendPanel =
      context.grant.role === "observer" ? empty("An observer's token cannot join.") : sendForm(context, model, classes);
    view.append(h("div", "split", log(context, classes), card("Send an interaction", null, sendPanel)));
  });
  return view;
}
