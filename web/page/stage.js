// @ts-check
// Runs one game in the canvas.

import { listen } from "./input.js";

/**
 * What `runner/web.rs` exports.
 * @typedef {import("./input.js").Controls & {
 *   keys(): string, is_paused(): boolean, advance(milliseconds: number): number, draw(debug: boolean): number,
 * }} Game
 */

const TIMING_MILLISECONDS = 500;

/**
 * @param {string} id
 * @returns {HTMLElement}
 */
export function element(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** @param {Error} error */
export function showMessage(error) {
  Object.assign(element("message"), { textContent: error.message, hidden: false });
}

/**
 * @param {Game} game
 * @param {WebAssembly.Memory} memory
 * @param {string} name
 * @param {string[]} buttons
 */
export function play(game, memory, name, buttons) {
  const canvas = /** @type {HTMLCanvasElement} */ (element("screen"));
  const debug = /** @type {HTMLInputElement} */ (element("debug"));
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  const [width, height] = [game.width(), game.height()];
  Object.assign(canvas, { width, height });
  canvas.style.setProperty("--aspect", String(width / height));
  element("keys").textContent = game.keys();
  element("source").setAttribute("href", `source/${name}.txt`);
  element("stage").hidden = false;
  listen(game, canvas, element("buttons"), buttons);

  let [last, isStill] = [performance.now(), false];
  let spent = { since: last, ticks: 0, ticking: 0, frames: 0, drawing: 0 };
  debug.addEventListener("change", () => {
    isStill = false;
    debug.blur();
  });

  /** @param {number} now */
  function frame(now) {
    const start = performance.now();
    spent.ticks += game.advance(now - last);
    const ticked = performance.now();
    if (!(isStill && game.is_paused())) {
      const address = game.draw(debug.checked);
      context.putImageData(new ImageData(new Uint8ClampedArray(memory.buffer, address, 4 * width * height), width), 0, 0);
    }
    [last, isStill] = [now, game.is_paused()];
    spent.ticking += ticked - start;
    spent.drawing += performance.now() - ticked;
    spent.frames += 1;
    if (now - spent.since > TIMING_MILLISECONDS) {
      const [step, drawing] = [spent.ticking / Math.max(spent.ticks, 1), spent.drawing / spent.frames];
      element("timing").textContent = isStill ? "Paused" : `Step ${step.toFixed(2)} ms, drawing ${drawing.toFixed(2)} ms`;
      spent = { since: now, ticks: 0, ticking: 0, frames: 0, drawing: 0 };
    }
    next();
  }

  function next() {
    new Promise(requestAnimationFrame).then(frame).catch(showMessage);
  }
  next();
}
