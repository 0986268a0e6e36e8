// @ts-check

/**
 * A button of a touch screen: its name, and the keys that it holds. `null` leaves a gap.
 * @typedef {[name: string, ...codes: string[]] | null} Button
 */

/**
 * `touch` tells how to play with no keys. `left` and `right` are the rows of buttons under each thumb.
 * `commands` are buttons that are seldom needed, which lie out of the way with Pause and Restart.
 * @typedef {{
 *   title: string, shows: string, touch: string, left?: Button[][], right?: Button[][], commands?: [name: string, code: string][],
 * }} Entry
 */

/** @type {Record<string, Button>} */
const { LEFT, RIGHT, UP, DOWN } = {
  LEFT: ["Left", "ArrowLeft"],
  RIGHT: ["Right", "ArrowRight"],
  UP: ["Up", "ArrowUp"],
  DOWN: ["Down", "ArrowDown"],
};

/** @type {Button[][]} */
const EIGHT_WAYS = [
  [["↖", "ArrowUp", "ArrowLeft"], UP, ["↗", "ArrowUp", "ArrowRight"]],
  [LEFT, null, RIGHT],
  [["↙", "ArrowDown", "ArrowLeft"], DOWN, ["↘", "ArrowDown", "ArrowRight"]],
];

/**
 * Each game by the name of its module.
 * @type {Record<string, Entry>}
 */
const ENTRIES = {
  breakout: {
    title: "Breakout",
    shows: "Exact bounces at any speed",
    touch: "Slide a finger to move the paddle. Tap to launch the ball, and hold to fire.",
    commands: [["Skip", "KeyN"]],
  },
  siege: {
    title: "Siege",
    shows: "Towers that topple and break",
    touch: "Knock out every guard. Drag a finger back from anywhere, and let go. When a level ends, tap to go on.",
    commands: [["Skip", "KeyN"]],
  },
  hills: {
    title: "Hills",
    shows: "A car on sprung wheels",
    touch: "Hold Drive or Brake with a thumb. In the air they tilt the car, and a flip wins fuel.",
    left: [[["Brake", "ArrowLeft"]]],
    right: [[["Drive", "ArrowRight"]]],
  },
  sandbox: {
    title: "Sandbox",
    shows: "Ragdolls, ropes and a bridge",
    touch: "Drag anything with a finger, or swipe across a rope to cut it. Tap a tab to build its scene.",
    commands: [["Next", "KeyN"]],
  },
  pinball: {
    title: "Pinball",
    shows: "Flippers that no ball passes",
    touch: "Hold Plunger, and let go to shoot. Each thumb works a flipper.",
    left: [[["Left flipper", "ArrowLeft"]]],
    right: [[["Plunger", "Space"], ["Right flipper", "ArrowRight"]]],
  },
  horde: {
    title: "Horde",
    shows: "3,000 solid enemies",
    touch: "Slide your left thumb to walk, and tap Blast to clear a way. The gun aims itself.",
    left: EIGHT_WAYS,
    right: [[["Blast", "Space"]]],
  },
  platformer: {
    title: "Platformer",
    shows: "Slopes, lifts and ladders",
    touch: "Slide your left thumb to run, crouch and climb. Up catches a ring, and Jump with Down drops through a ledge.",
    left: EIGHT_WAYS,
    right: [[["Dash", "KeyX"], ["Sword", "KeyC"]], [["Jump", "Space"]]],
  },
  fruit: { title: "Fruit", shows: "A heap that rolls and rests", touch: "Tap where the next fruit should drop. Two of a kind merge." },
  shooter: {
    title: "Shooter",
    shows: "5,000 fast bullets",
    touch: "Slide your left thumb to fly. The gun aims itself, or at a finger that you hold on the picture.",
    left: EIGHT_WAYS,
  },
  billiards: {
    title: "Billiards",
    shows: "Balls that keep their energy",
    touch: "Hold a finger where the ball should go, and let go to shoot. A longer hold shoots harder.",
  },
  pong: {
    title: "Pong",
    shows: "The smallest whole game",
    touch: "Hold Up or Down with a thumb to move the left paddle.",
    right: [[UP], [DOWN]],
  },
  tetris: {
    title: "Tetris",
    shows: "Boundary detection",
    touch: "Your left thumb moves the piece. The right one turns, hurries or drops it.",
    left: [[LEFT, RIGHT]],
    right: [[["Hurry", "ArrowDown"], ["Drop", "Space"]], [["Turn", "ArrowUp"]]],
  },
  snake: {
    title: "Snake",
    shows: "Center-point detection",
    touch: "Tap the way to turn, or slide a thumb there.",
    right: [[null, UP, null], [LEFT, null, RIGHT], [null, DOWN, null]],
  },
};

export const GAMES = new Map(Object.entries(ENTRIES));
