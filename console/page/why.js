// What the federation waits for, and why a federate does not receive an attribute.

import { get } from "./api.js";
import { h, patch } from "./dom.js";
import { ancestry, isUserClass } from "./fom.js";
import { duration } from "./format.js";
import { cardForm, field, options } from "./forms.js";
import { badge, card, empty } from "./widgets.js";

/** @type {Record<Stall["kind"], string>} */
const TITLES = {
  time: "Time advance",
  synchronization: "Synchronization point",
  save: "Save",
  restore: "Restore",
  ownership: "Ownership transfer",
};
const MAX_BADGES = 8;

/** @param {string[]} sentences */
const sentenceList = (sentences) =>
  h(
    "ol",
    "chain",
    sentences.map((sentence) => h("li", "", sentence)),
  );

/** @param {{ name: string }[]} all */
const nameOptions = (all) => options(all.map(({ name }) => name));

/** @param {Stall} stall */
function stallCard({ kind, culprits, deadlock, seconds, sentences }) {
  const badges = culprits.slice(0, MAX_BADGES).map((name) => badge(name, "warn"));
  return card(
    TITLES[kind],
    [deadlock && badge("Deadlock", "bad"), badges, h("span", "faint", duration(seconds))],
    sentenceList(sentences),
  );
}

/** @param {ViewContext} context */
function receptionCard(context) {
  const select = () => h("select", { required: true });
  const [federate, classSelect, attribute] = [select(), select(), select()];
  const [object, answer] = [h("input", { placeholder: "Every object of the class" }), h("div", { role: "status" })];
  context.onStatus(({ federates }) => {
    const chosen = federate.value;
    patch(federate, nameOptions(federates));
    if (chosen) federate.value = chosen;
  });
  context.onModel(({ objectClasses }) => {
    const listAttributes = () => {
      const classes = ancestry(objectClasses, classSelect.value).reverse();
      attribute.replaceChildren(...nameOptions(classes.flatMap(({ members }) => members)));
    };
    classSelect.append(...nameOptions(objectClasses.filter(isUserClass)));
    classSelect.onchange = listAttributes;
    listAttributes();
  });

  async function explain() {
    answer.replaceChildren();
    /** @type {QueryOf<"/v1/federations/{federation}/why">} */
    const query = {
      federation: context.federation,
      federate: federate.value,
      attribute: attribute.value,
      object: object.value,
      class: object.value ? "" : classSelect.value,
    };
    const result = await get("/v1/federations/{federation}/why", query, context.signal);
    if ("sentences" in result) answer.replaceChildren(sentenceList(result.sentences));
  }

  const fields = [
    field("Receiver", federate),
    field("Class", classSelect),
    field("Attribute", attribute),
    field("Object", object),
  ];
  return card("Why is an attribute not received?", null, cardForm(fields, "Explain", explain), answer);
}

/** @param {ViewContext} context */
export function why(context) {
  const list = h("div", "stack");
  const noStalls = "No federate has waited long for time, a synchronization point, a save, a restore or ownership.";
  context.onStatus((_, stalls) =>
    patch(list, stalls.length > 0 ? stalls.map(stallCard) : card("Nothing is held up", null, empty(noStalls))),
  );
  return h("div", "split", list, receptionCard(context));
}
