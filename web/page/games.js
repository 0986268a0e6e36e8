// @ts-check

/** @typedef {{ title: string, shows: string, buttons: string[] }} Entry */

const ARROWS = ["ArrowLeft", "ArrowUp", "ArrowDown", "ArrowRight"];

/**
 * Each game by the name of its module. `buttons` has the keys that a touch screen gets for it.
 * @type {Map<string, Entry>}
 */
export const GAMES = new Map([
  ["breakout", { title: "Breakout", shows: "Exact bounces at any speed", buttons: ["Space", "KeyN"] }],
  ["siege", { title: "Siege", shows: "Towers that topple and break", buttons: ["KeyN"] }],
  ["hills", { title: "Hills", shows: "A car on sprung wheels", buttons: ["ArrowLeft", "ArrowRight"] }],
  ["sandbox", { title: "Sandbox", shows: "Ragdolls, ropes and a bridge", buttons: ["ArrowLeft", "Space", "ArrowRight"] }],
  ["pinball", { title: "Pinball", shows: "Flippers that no ball passes", buttons: ["ArrowLeft", "Space", "ArrowRight"] }],
  ["horde", { title: "Horde", shows: "3,000 solid enemies", buttons: [...ARROWS, "Space"] }],
  ["platformer", { title: "Platformer", shows: "Slopes, lifts and ladders", buttons: [...ARROWS, "Space", "KeyX", "KeyC"] }],
  ["fruit", { title: "Fruit", shows: "A heap that rolls and rests", buttons: [] }],
  ["shooter", { title: "Shooter", shows: "5,000 fast bullets", buttons: ARROWS }],
  ["billiards", { title: "Billiards", shows: "Balls that keep their energy", buttons: [] }],
  ["pong", { title: "Pong", shows: "The smallest whole game", buttons: ["ArrowUp", "ArrowDown"] }],
  ["tetris", { title: "Tetris", shows: "Boundary detection", buttons: [...ARROWS, "Space"] }],
  ["snake", { title: "Snake", shows: "Center-point detection", buttons: ARROWS }],
]);
