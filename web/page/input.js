// @ts-check
// Passes keys, the mouse and touches on to a game.

/**
 * @typedef {{
 *   width(): number, height(): number, set_key(code: string, isDown: boolean): boolean,
 *   set_pointer(x: number, y: number): void, set_button(isDown: boolean): void, lose_focus(): void,
 * }} Controls
 */

/** @type {Record<string, string>} */
const ARROW_SIGNS = { ArrowLeft: "←", ArrowUp: "↑", ArrowDown: "↓", ArrowRight: "→" };

/**
 * @param {Controls} game
 * @param {HTMLCanvasElement} canvas
 * @param {HTMLElement} pad Where the buttons for a touch screen go.
 * @param {string[]} buttons
 */
export function listen(game, canvas, pad, buttons) {
  addEventListener("keydown", (event) => {
    const isShortcut = event.metaKey || event.altKey || (event.ctrlKey && ["KeyR", "KeyP"].includes(event.code));
    if (!isShortcut && game.set_key(event.code, true)) event.preventDefault();
  });
  addEventListener("keyup", (event) => game.set_key(event.code, false));
  addEventListener("blur", () => game.lose_focus());
  document.addEventListener("visibilitychange", () => document.hidden && game.lose_focus());

  /** @param {PointerEvent} event */
  const point = (event) => {
    const { left, top, width, height } = canvas.getBoundingClientRect();
    game.set_pointer(((event.clientX - left) * game.width()) / width, ((event.clientY - top) * game.height()) / height);
  };
  canvas.addEventListener("pointermove", point);
  canvas.addEventListener("pointerdown", point);
  whilePressed(canvas, (isDown) => game.set_button(isDown));

  for (const code of [...buttons, "KeyP", "KeyR"]) {
    const button = document.createElement("button");
    Object.assign(button, { textContent: ARROW_SIGNS[code] ?? code.replace("Key", ""), name: code, tabIndex: -1 });
    whilePressed(button, (isDown) => game.set_key(code, isDown));
    pad.append(button);
  }
}

/**
 * @param {HTMLElement} target
 * @param {(isDown: boolean) => void} set
 */
function whilePressed(target, set) {
  target.addEventListener("pointerdown", (event) => {
    if (event.button !== 0) return;
    target.setPointerCapture(event.pointerId);
    set(true);
  });
  target.addEventListener("pointerup", () => set(false));
  target.addEventListener("pointercancel", () => set(false));
  // A long touch must not open a menu.
  target.addEventListener("contextmenu", (event) => event.preventDefault());
}
