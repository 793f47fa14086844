// The entry point: the theme, signing in, and showing the view that the URL names.

import { BASE, ApiError, get, token } from "./api.js";
import { h } from "./dom.js";
import { federation } from "./federation.js";
import { home } from "./home.js";
import { cardForm, field } from "./forms.js";
import { badge, button, card, iconButton, toasts } from "./widgets.js";

const THEME = "wshla theme";
const [account, content] = [h("div", "row"), h("div")];
/** Aborts the requests of the current view when another is shown. */
let viewController = new AbortController();

function switchTheme() {
  const preferred = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  const theme = (document.documentElement.dataset.theme || preferred) === "dark" ? "light" : "dark";
  document.documentElement.dataset.theme = theme;
  if (theme === preferred) localStorage.removeItem(THEME);
  else localStorage.setItem(THEME, theme);
}

function signOut() {
  token.forget();
  void render();
}

function signIn() {
  const secret = h("input", { type: "password", required: true, autocomplete: "off", pattern: "\\s*[!-~]+\\s*" });
  const hint = h(
    "p",
    "faint",
    "This server needs a token. An admin issues one with ",
    h("code", "", "wshla token issue"),
    ".",
  );
  const submit = async () => {
    token.set(secret.value.trim());
    await get("/v1/me", {}).then(render, (error) => {
      token.forget();
      throw error;
    });
  };
  account.replaceChildren();
  const signInForm = cardForm([hint, field("Token", secret)], "Sign in", submit);
  content.replaceChildren(h("main", "slim", card("Sign in", null, signInForm)));
  secret.focus();
}

async function render() {
  viewController.abort();
  const { signal } = (viewController = new AbortController());
  try {
    const [grant, registry] = await Promise.all([get("/v1/me", {}, signal), get("/v1/registry", {}, signal)]);
    const [, name, view] = location.hash.split("/").map(decodeURIComponent);
    document.title = name ? `${name} · wshla` : "wshla";
    const identity = [
      badge([...new Set([grant.name, grant.role])].filter(Boolean).join(" · ")),
      button("Sign out", signOut, { class: "quiet" }),
    ];
    account.replaceChildren(...(token.get() ? identity : []));
    content.replaceChildren(
      name ? federation(name, view ?? "", grant, registry, signal) : home(grant, registry, signal),
    );
    content.querySelector("h1")?.focus();
  } catch (error) {
    if (signal.aborted) return;
    if (error instanceof ApiError && error.status === 401) return signIn();
    const reason = h("p", { class: "problem", role: "alert" }, /** @type {Error} */ (error).message);
    content.replaceChildren(h("main", "slim stack", reason, button("Try again", render)));
  }
}

document.documentElement.dataset.theme = localStorage.getItem(THEME) ?? "";
const logo = h("img", { src: new URL("console/icon.svg", BASE).href, alt: "", width: 26, height: 26 });
const theme = iconButton("theme", "Switch between light and dark", switchTheme);
document.body.append(
  h("header", "top", h("a", { class: "brand", href: "#/" }, logo, "wshla"), account, theme),
  content,
  toasts,
);
addEventListener("hashchange", render);
void render();
