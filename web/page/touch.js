// @ts-check
// The buttons and the instructions of a touch screen.

import { create, element } from "./page.js";

/** @typedef {import("./input.js").Controls & { is_paused(): boolean, is_over(): boolean }} Controls */

/**
 * @param {Controls} game
 * @param {import("./games.js").Entry} entry
 * @param {boolean} playsItself
 * @returns {() => void} Brings the buttons up to date with the game.
 */
export function addTouchControls(game, { touch, left = [], right = [], commands = [] }, playsItself) {
  const [card, again, pad] = [element("card"), element("again"), element("pad")];
  Object.assign(card, { textContent: `${touch}\n\nTap to play.`, hidden: playsItself });
  const hideCard = () => Object.assign(card, { hidden: true });
  element("field").addEventListener("pointerdown", hideCard);
  addEventListener("keydown", hideCard);
  // A long touch must not open a menu.
  element("field").addEventListener("contextmenu", (event) => event.preventDefault());

  /**
   * @param {HTMLElement} button
   * @param {string} code
   */
  const pressing = (button, code) => {
    button.addEventListener("click", () => [true, false].map((isDown) => game.set_key(code, isDown)));
    return button;
  };
  const [pause, ...others] = [["Pause", "KeyP"], ["Restart", "KeyR"], ...commands].map(([textContent, code]) =>
    pressing(create("button", { textContent }), code),
  );
  element("commands").append(pause, ...others);
  pressing(again, "KeyR");

  pad.append(cluster(left), cluster(right));
  followThumbs(game, pad);
  return () => {
    const label = game.is_paused() && !game.is_over() && card.hidden ? "Resume" : "Pause";
    if (pause.textContent !== label) pause.textContent = label;
    again.hidden = !game.is_over();
  };
}

/**
 * @param {import("./games.js").Button[][]} rows
 * @returns {HTMLElement}
 */
function cluster(rows) {
  const buttons = create("div");
  for (const row of rows) {
    const line = buttons.appendChild(create("div"));
    for (const [textContent, ...codes] of row.map((button) => button ?? [""])) {
      line.append(textContent ? create("button", { textContent, value: codes.join(" "), tabIndex: -1 }) : create("span"));
    }
  }
  return buttons;
}

/**
 * Holds the keys of whichever buttons are under the thumbs now, wherever those came down.
 * @param {Controls} game
 * @param {HTMLElement} pad
 */
function followThumbs(game, pad) {
  /** @type {Map<number, Element | null>} */
  const thumbs = new Map();
  /** @type {string[]} */
  let held = [];
  const update = () => {
    const buttons = [...pad.querySelectorAll("button")];
    const pressed = buttons.filter((button) => button.classList.toggle("held", [...thumbs.values()].includes(button)));
    const codes = pressed.flatMap((button) => button.value.split(" "));
    for (const code of held) if (!codes.includes(code)) game.set_key(code, false);
    for (const code of codes) game.set_key(code, true);
    held = codes;
  };
  /** @param {PointerEvent} event */
  const place = ({ pointerId, clientX, clientY }) => {
    thumbs.set(pointerId, document.elementFromPoint(clientX, clientY));
    update();
  };
  /** @param {PointerEvent} event */
  const lift = (event) => thumbs.delete(event.pointerId) && update();
  pad.addEventListener("pointerdown", place);
  addEventListener("pointermove", (event) => thumbs.has(event.pointerId) && place(event));
  addEventListener("pointerup", lift);
  addEventListener("pointercancel", lift);
}
