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

/** A page that comes over plain HTTP may not write to the clipboard. @type {(text: () => string, attributes: Attributes) => HTMLButtonElement} */
export function copier(text, attributes) {
  async function copy() {
    await navigator.clipboard.writeText(text());
    own.textContent = "Copied";
  }
  const reset = () => own.replaceChildren("Copy");
  const own = button("Copy", copy, { hidden: !isSecureContext, onblur: reset, ...attributes });
  return own;
}

/** @type {(text: string, control: Element) => HTMLLabelElement} */
export const labelled = (text, control) => html("label", { class: "field" }, html("span", {}, text), control);

/**
 * A control is built once and then only told its value, so that no redrawing takes a click or a caret away.
 * @template {HTMLElement} E
 * @typedef {{element: HTMLLabelElement, box: E}} Control
 */

/** @type {(text: string, set: (checked: boolean) => void) => Control<HTMLInputElement>} */
export function checkbox(text, set) {
  const box = html("input", { type: "checkbox", onchange: () => set(box.checked) });
  return { element: html("label", { class: "check" }, box, text), box };
}

/** @type {(text: string, set: (value: string, box: Element) => void, attributes?: Attributes) => Control<HTMLInputElement>} */
export function input(text, set, attributes = {}) {
  /** @type {HTMLInputElement} */
  const box = html("input", { autocomplete: "off", oninput: () => set(box.value, box), ...attributes });
  return { element: labelled(text, box), box };
}

/** @type {(text: string, choices: Record<string, string>, set: (value: string) => void) => Control<HTMLSelectElement>} */
export function select(text, choices, set) {
  const box = html("select", { "aria-label": text, onchange: () => set(box.value) });
  offer(box, choices);
  return { element: labelled(text, box), box };
}

/** @type {(box: HTMLSelectElement, choices: Record<string, string>) => void} */
export function offer(box, choices) {
  const entries = Object.entries(choices);
  const offered = [...box.options].map(({ value, textContent }) => [value, textContent]);
  if (JSON.stringify(offered) === JSON.stringify(entries)) return;
  fill(box, ...entries.map(([value, name]) => html("option", { value }, name)));
}

/** Gives a control its value, unless that was just typed in it. @type {(control: {box: HTMLInputElement}, value: string, author?: Element) => void} */
export function tell({ box }, value, author) {
  if (box !== author && box.value !== value) box.value = value;
}

/**
 * Buttons of which one is pressed.
 * @type {(label: string, choices: Record<string, string>, choose: (value: string) => void) => {element: HTMLElement, press(value: string): void}}
 */
export function segments(label, choices, choose) {
  const buttons = Object.entries(choices).map(([value, name]) =>
    button(name, () => choose(value), { value }),
  );
  return {
    element: html("div", { class: "segments", role: "group", "aria-label": label }, ...buttons),
    press(value) {
      for (const own of buttons) own.ariaPressed = `${own.value === value}`;
    },
  };
}

/** As `fill`, but the children that stay are not touched, and so keep the focus. @type {(element: Element, children: Element[]) => void} */
export function arrange(element, children) {
  for (const child of [...element.children]) if (!children.includes(child)) child.remove();
  for (const [place, child] of children.entries())
    if (element.children[place] !== child) element.insertBefore(child, element.children[place] ?? null);
}

/** @param {string} text */
export const hint = (text = "") => html("p", { class: "hint" }, text);

/** @type {(count: number | string, noun: string) => string} */
export const plural = (count, noun) =>
  `${BigInt(count).toLocaleString("en")} ${noun}${`${count}` === "1" ? "" : "s"}`;

/** @param {string} text */
export const sentence = (text) => text.replace(/^./, (first) => first.toUpperCase()).replace(/[^.?]$/, "$&.");

/** @type {(text: string, label: string) => Element} */
export function picture(text, label) {
  const drawing = new DOMParser().parseFromString(text, "image/svg+xml").documentElement;
  return html("div", { class: "paper", role: "img", "aria-label": label }, drawing);
}

/** @type {(name: string, content: BlobPart) => void} */
export function download(name, content) {
  const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  html("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** @param {string} text */
export const fromBase64 = (text) => Uint8Array.from(atob(text), (byte) => byte.charCodeAt(0));

export const notice = html("p", { id: "alert", class: "message fault", role: "alert", hidden: true });

/** Shows a message, or none. @param {string} message */
export function announce(message) {
  notice.textContent = message;
  notice.hidden = !message;
}
