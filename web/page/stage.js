// @ts-check
// Runs one game in the canvas.

import { listenToKeys, listenToPointer } from "./input.js";
import { element, showMessage } from "./page.js";
import { addTouchControls } from "./touch.js";

/**
 * What `runner/web.rs` exports.
 * @typedef {import("./touch.js").Controls & {
 *   keys(): string, hide_keys(): void, advance(milliseconds: number): number, draw(debug: boolean): number,
 * }} Game
 */

const TIMING_MILLISECONDS = 500;

/**
 * @param {Game} game
 * @param {WebAssembly.Memory} memory
 * @param {import("./games.js").Entry} entry
 * @param {boolean} playsItself
 */
export function play(game, memory, entry, playsItself) {
  const canvas = /** @type {HTMLCanvasElement} */ (element("screen"));
  const debug = /** @type {HTMLInputElement} */ (element("debug"));
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  const [width, height] = [game.width(), game.height()];
  Object.assign(canvas, { width, height });
  canvas.style.setProperty("--aspect", String(width / height));
  // The same query lays the page out, in style.css.
  const isTouch = matchMedia("(pointer: coarse)").matches;
  if (isTouch) game.hide_keys();
  const updateButtons = isTouch ? addTouchControls(game, entry, playsItself) : undefined;
  element("keys").textContent = isTouch ? entry.touch : game.keys();
  element("stage").hidden = false;
  listenToKeys(game);
  listenToPointer(game, canvas, element("frame"));

  let [last, isStill] = [performance.now(), false];
  let spent = { since: last, ticks: 0, ticking: 0, frames: 0, drawing: 0 };
  debug.addEventListener("change", () => {
    isStill = false;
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
    updateButtons?.();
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
    new Promise(requestAnimationFrame)
      .then(frame)
      .catch((error) => showMessage(`${entry.title} has stopped (${error.message}). Reload the page to play again.`));
  }
  next();
}
