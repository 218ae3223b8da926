// Builds elements. Text only ever enters as text nodes.

/** @typedef {Node | string | false | null | undefined} Child */
/** @typedef {Record<string, string | number | boolean | undefined | ((event: any) => void)>} Attributes */

/**
 * @template {Element} E
 * @param {E} element
 * @param {Attributes} attributes Those that start with `on` are listeners.
 * @param {Child[]} children
 */
function filled(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name.slice(2), value);
    else if (value !== false && value !== undefined)
      element.setAttribute(name, value === true ? "" : `${value}`);
  }
  return fill(element, ...children);
}

/**
 * @template {Element} E
 * @param {E} element
 * @param {Child[]} children
 */
export function fill(element, ...children) {
  element.replaceChildren(...children.flatMap((child) => child || []));
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export function html(tag, attributes = {}, ...children) {
  return filled(document.createElement(tag), attributes, children);
}

/**
 * @template {keyof SVGElementTagNameMap} K
 * @param {K} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export function svg(tag, attributes = {}, ...children) {
  return filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/** @type {(text: string, onclick: () => void, attributes?: Attributes) => HTMLButtonElement} */
export const button = (text, onclick, attributes = {}) =>
  html("button", { type: "button", onclick, ...attributes }, text);

/** @type {(text: string, control: Element) => HTMLLabelElement} */
export const labelled = (text, control) => html("label", { class: "field" }, html("span", {}, text), control);

/** @type {(text: string, checked: boolean, set: (checked: boolean) => void, key?: string) => HTMLLabelElement} */
export const checkbox = (text, checked, set, key = text) =>
  html(
    "label",
    { class: "check" },
    html("input", {
      type: "checkbox",
      checked,
      "data-key": key,
      onchange: (event) => set(event.target.checked),
    }),
    text,
  );

/** @type {(text: string, value: string, set: (value: string) => void, attributes?: Attributes) => HTMLLabelElement} */
export const input = (text, value, set, attributes = {}) =>
  labelled(
    text,
    html("input", { value, "data-key": text, oninput: (event) => set(event.target.value), ...attributes }),
  );

/** @type {(text: string, choices: Record<string, string>, chosen: string, set: (value: string) => void) => HTMLLabelElement} */
export function select(text, choices, chosen, set) {
  const options = Object.entries(choices).map(([value, name]) =>
    html("option", { value, selected: value === chosen }, name),
  );
  return labelled(
    text,
    html(
      "select",
      { "data-key": text, "aria-label": text, onchange: (event) => set(event.target.value) },
      ...options,
    ),
  );
}

/**
 * Refills an element, and gives the focus back to the control with the same `data-key`.
 * @param {HTMLElement} element
 * @param {Child[]} children
 */
export function refill(element, ...children) {
  const key = element.contains(document.activeElement) && document.activeElement?.getAttribute("data-key");
  fill(element, ...children);
  const twin = key && element.querySelector(`[data-key="${CSS.escape(key)}"]`);
  if (twin instanceof HTMLElement || twin instanceof SVGElement) twin.focus();
}

/** @type {(text: string, label: string) => Element} */
export function picture(text, label) {
  const drawing = new DOMParser().parseFromString(text, "image/svg+xml").documentElement;
  return html("div", { class: "paper", role: "img", "aria-label": label }, drawing);
}

/** @type {(name: string, text: string) => void} */
export function download(name, text) {
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  html("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** Shows a message above the page, or none. @param {string} message */
export function announce(message) {
  const alert = /** @type {HTMLElement} */ (document.getElementById("alert"));
  alert.textContent = message;
  alert.hidden = !message;
}
