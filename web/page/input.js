// @ts-check
// Passes keys, the mouse and a finger on the picture on to a game.

/**
 * @typedef {{
 *   width(): number, height(): number, set_key(code: string, isDown: boolean): boolean,
 *   set_pointer(x: number, y: number): void, set_button(isDown: boolean): void, lose_focus(): void,
 * }} Controls
 */

/** @param {Controls} game */
export function listenToKeys(game) {
  addEventListener("keydown", (event) => {
    if (!isForTheBrowser(event) && game.set_key(event.code, true)) event.preventDefault();
  });
  addEventListener("keyup", (event) => game.set_key(event.code, false));
  addEventListener("blur", () => game.lose_focus());
  document.addEventListener("visibilitychange", () => document.hidden && game.lose_focus());

  // A control that was clicked gives Space back to the game. One that was reached with Tab keeps it.
  addEventListener("click", (event) => {
    if (event.detail === 0) return;
    setTimeout(() => /** @type {HTMLElement | null} */ (document.querySelector(":is(input, summary, button):focus"))?.blur());
  });
}

/**
 * Whether a key is part of a shortcut, or works the control that has the focus.
 * @param {KeyboardEvent} event
 * @returns {boolean}
 */
function isForTheBrowser({ ctrlKey, metaKey, altKey, code, target }) {
  const controls = code === "Space" ? "select, input, summary, button" : "select";
  return ctrlKey || metaKey || altKey || (target instanceof Element && target.matches(controls));
}

/**
 * @param {Controls} game
 * @param {HTMLCanvasElement} canvas
 * @param {HTMLElement} frame The canvas and the room around it, where a finger can steer and hide nothing.
 */
export function listenToPointer(game, canvas, frame) {
  /** @type {number | undefined} */
  let pressing;
  /** @param {PointerEvent} event */
  const point = (event) => {
    const { left, top, width, height } = canvas.getBoundingClientRect();
    game.set_pointer(((event.clientX - left) * game.width()) / width, ((event.clientY - top) * game.height()) / height);
  };
  // A quick mouse is off the canvas before it is heard at the edge, so it is followed all over the page.
  addEventListener("pointermove", (event) => (event.pointerType === "mouse" || event.pointerId === pressing) && point(event));
  frame.addEventListener("pointerdown", (event) => {
    if (event.button !== 0 || pressing !== undefined) return;
    pressing = event.pointerId;
    frame.setPointerCapture(pressing);
    point(event);
    game.set_button(true);
  });
  frame.addEventListener("lostpointercapture", (event) => {
    if (event.pointerId !== pressing) return;
    pressing = undefined;
    game.set_button(false);
  });
}
