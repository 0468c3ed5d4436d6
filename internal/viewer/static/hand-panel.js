// Shows the buttons and sliders that a game's controls ask for, and gives them their keys.

/** @import { Button, Group, Slider } from "./contract.d.ts" */
/** @import { Seat } from "./hand-seat.js" */
import { button, byId, element, fill, setText, withAttributes } from "./dom.js";
import { makePen } from "./pen.js";

/** @type {Record<string, string>} */
const keyNames = { " ": "Space", Escape: "Esc", Backspace: "⌫" };
const iconPixels = 72;

/** Reports whether a key is for the browser, or for the control in focus. @param {KeyboardEvent} event */
export function isTyping({ target, key, ctrlKey, metaKey, altKey }) {
  if (ctrlKey || metaKey || altKey || !(target instanceof Element)) return true;
  if (target.matches("[type=range]")) return /^(Arrow|Home|End|Page)/.test(key);
  return target.matches("input, select, textarea") || (/^( |Enter)$/.test(key) && target.matches("button, summary, a"));
}

/** @type {(icon: NonNullable<Button["icon"]>) => HTMLElement} */
function iconOf(icon) {
  const canvas = Object.assign(document.createElement("canvas"), { width: iconPixels, height: iconPixels });
  const ctx = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  ctx.setTransform(iconPixels / 200, 0, 0, iconPixels / 200, iconPixels / 2, iconPixels / 2);
  icon(makePen(ctx, { color: "#221a1c", width: 6 }));
  return canvas;
}

/** Gives a parent one child for each item, keeping those that it has, so that focus and drags last. @template T @param {HTMLElement} parent @param {T[]} items @param {(item: T) => string} kindOf @param {(item: T, index: number) => HTMLElement} make @param {(child: HTMLElement, item: T) => void} update */
function reconcile(parent, items, kindOf, make, update) {
  for (const [index, item] of items.entries()) {
    let child = /** @type {HTMLElement | undefined} */ (parent.children[index]);
    if (!child || child.dataset.kind !== kindOf(item)) {
      const made = withAttributes(make(item, index), { "data-kind": kindOf(item) });
      if (child) child.replaceWith(made);
      else parent.append(made);
      child = made;
    }
    update(child, item);
  }
  while (parent.children.length > items.length) parent.lastElementChild?.remove();
}

/** @type {(parent: HTMLElement, selector: string) => HTMLElement} */
const inside = (parent, selector) => /** @type {HTMLElement} */ (parent.querySelector(selector));

/** @type {(shown: HTMLElement, control: Button | Slider) => void} */
function updateControl(shown, control) {
  setText(inside(shown, "b"), control.label);
  if ("set" in control) {
    Object.assign(inside(shown, "input"), { min: control.least, max: control.most, value: control.value });
    return;
  }
  const { detail = "", key = "", primary = false, pressed, refusal } = control;
  setText(inside(shown, "small"), detail);
  setText(inside(shown, "kbd"), key.startsWith("Arrow") ? "" : (keyNames[key] ?? key.toUpperCase()));
  shown.classList.toggle("primary", primary && !refusal);
  Object.assign(shown, {
    title: refusal ?? "",
    ariaDisabled: String(Boolean(refusal)),
    ariaPressed: pressed?.toString() ?? null,
  });
}

/**
 * Keeps a part of the page showing some groups. `use` is given each thing that the person does, as a
 * function of the groups as they are by then.
 * @type {(parent: HTMLElement, groupsNow: () => Group[], use: (run: () => void) => void, say: (message: string) => void) => () => void}
 */
export function mountGroups(parent, groupsNow, use, say) {
  /** @type {(find: (controls: (Button | Slider)[][]) => Button | Slider | undefined, value?: number) => void} */
  const operate = (find, value = 0) =>
    use(() => {
      const control = find(groupsNow().map(({ controls }) => controls ?? []));
      if (!control) return;
      if ("set" in control) control.set(value);
      else if (control.refusal) say(control.refusal);
      else control.run();
    });

  /** @type {(control: Button | Slider, group: number, index: number) => HTMLElement} */
  function makeControl(control, group, index) {
    if ("set" in control) {
      const range = /** @type {HTMLInputElement} */ (withAttributes(element("input"), { type: "range" }));
      range.addEventListener("input", () => operate((all) => all[group]?.[index], range.valueAsNumber));
      return element("label.slider", element("b"), range);
    }
    const press = () => {
      // A click that waited for the next step must not land on whatever has taken this button's place.
      const label = inside(made, "b").textContent;
      operate((all) => all[group]?.find((each) => each.label === label));
    };
    const words = element("span", element("b"), element("small"));
    const made = button("plain", press, control.icon && iconOf(control.icon), words, element("kbd"));
    return made;
  }

  addEventListener(
    "keydown",
    (event) => {
      const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
      /** @type {(all: (Button | Slider)[][]) => Button | Slider | undefined} */
      const find = (all) => all.flat().find((control) => "run" in control && control.key === key);
      if (event.defaultPrevented || isTyping(event) || !find(groupsNow().map(({ controls }) => controls ?? []))) return;
      event.preventDefault();
      operate(find);
    },
    { capture: true },
  );
  // A control that the mouse has used gives the keys back, so that Space still plays.
  parent.addEventListener("click", ({ detail }) => {
    if (detail > 0 && document.activeElement instanceof HTMLButtonElement) document.activeElement.blur();
  });

  return () => {
    const groups = groupsNow();
    const section = () => element("section", element("h2"), element("p"), element("div.controls"));
    reconcile(
      parent,
      groups,
      () => "group",
      section,
      (shown, group) => {
        setText(inside(shown, "h2"), group.title ?? "");
        setText(inside(shown, "p"), group.text ?? "");
        inside(shown, ".controls").style.setProperty("--columns", String(group.columns ?? 2));
        reconcile(
          inside(shown, ".controls"),
          group.controls ?? [],
          (control) => ("set" in control ? "slider" : `button ${control.icon ? control.label : ""}`),
          (control, index) => makeControl(control, groups.indexOf(group), index),
          updateControl,
        );
      },
    );
  };
}

/** @type {(seat: Seat) => () => void} */
export function mountPanel(seat) {
  const groups = () => {
    const { turn, status } = seat;
    return (turn && !status?.result && !status?.failure && seat.call(() => seat.controls.panel?.(turn))) || [];
  };
  const update = mountGroups(
    fill(byId("panel")),
    groups,
    (run) => seat.act(run),
    (message) => seat.viewer.say(message),
  );
  // The panel cannot change within a step's animation, whose frames it would slow.
  let shown = -1;
  return () => {
    if (shown !== seat.changes) update();
    shown = seat.changes;
  };
}
