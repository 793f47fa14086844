// Inputs, forms and dialogs.

import { h } from "./dom.js";
import { button } from "./widgets.js";

/**
 * @param {string} label
 * @param {Child} control
 */
export const field = (label, control) => h("label", "field", h("span", "", label), control);

/** @param {string[]} values */
export const options = (values) => values.map((value) => h("option", { value }, value));

/**
 * @param {string} placeholder
 * @param {() => unknown} oninput
 * @param {string} [label] For an input that has no visible label.
 */
export const searchInput = (placeholder, oninput, label) =>
  h("input", { type: "search", placeholder, "aria-label": label, oninput });

/**
 * A form. If `submit` fails, it shows the error and keeps the user's input.
 * @param {Child} fields
 * @param {Child} buttons
 * @param {() => Promise<unknown>} submit
 */
function form(fields, buttons, submit) {
  const problem = h("p", { class: "problem", role: "alert" });
  let isBusy = false;
  /** @param {Event} event */
  const onsubmit = async (event) => {
    event.preventDefault();
    if (isBusy) return;
    [isBusy, problem.textContent] = [true, ""];
    await submit().catch((error) => (problem.textContent = error.message));
    isBusy = false;
  };
  return h(
    "form",
    { class: "stack tight", onsubmit, oninput: () => (problem.textContent = "") },
    fields,
    problem,
    h("div", "row", buttons),
  );
}

/**
 * A form that fills a card, with one button.
 * @param {Child} fields
 * @param {string} action The button's text.
 * @param {() => Promise<unknown>} submit
 */
export const cardForm = (fields, action, submit) =>
  h("div", "padded", form(fields, h("button", "primary", action), submit));

/**
 * A form in a modal dialog, which closes when `submit` succeeds.
 * @param {{ title: string, action: string, isDestructive?: boolean }} question
 * @param {Child} fields
 * @param {() => Promise<unknown>} submit
 */
export function modal({ title, action, isDestructive }, fields, submit) {
  const buttons = [
    button("Cancel", () => dialog.close(), { class: "push" }),
    h("button", isDestructive ? "primary danger" : "primary", action),
  ];
  /** @type {HTMLDialogElement} */
  const dialog = h("dialog", { "aria-label": title, onclose: () => dialog.remove() });
  dialog.append(form([h("h2", "", title), fields], buttons, () => submit().then(() => dialog.close())));
  document.body.append(dialog);
  dialog.showModal();
}

/**
 * A dialog that asks for confirmation, and optionally for one value.
 * @param {{ title: string, text: string, action: string, isDestructive?: boolean, input?: [label: string, value: string] }} question
 * @param {(answer: string) => Promise<unknown>} submit
 */
export function confirmDialog({ text, input, ...question }, submit) {
  const answer = h("input", { required: true, value: input?.[1] });
  modal(question, [h("p", "faint", text), input && field(input[0], answer)], () => submit(answer.value));
  answer.select();
}
