// @ts-check
// Reads the address, and shows the gallery, a game or the result of one that played itself.

import { GAMES } from "./games.js";
import { element, play, showMessage } from "./stage.js";

/** What the same game takes with `--headless`. */
const HEADLESS_SEED = 1;
const MAX_SEED = 2 ** 32 - 1;
const MAX_TICKS = 10_000_000;

function showGallery() {
  for (const [name, { title, shows }] of GAMES) {
    const link = Object.assign(document.createElement("a"), { href: `?game=${name}` });
    link.append(
      Object.assign(document.createElement("img"), { loading: "lazy", alt: "", src: `images/${name}.png` }),
      Object.assign(document.createElement("strong"), { textContent: title }),
      Object.assign(document.createElement("span"), { textContent: shows }),
    );
    element("gallery").append(link);
  }
}

/**
 * @param {URLSearchParams} address
 * @param {string} name
 * @param {number} most
 * @returns {number | undefined}
 */
function readNumber(address, name, most) {
  const text = address.get(name);
  if (text === null) return undefined;
  if (/^\d+$/.test(text) && Number(text) <= most) return Number(text);
  throw new Error(`${name} is "${text}", but it must be a whole number from 0 to ${most}.`);
}

/** @param {URLSearchParams} address */
async function open(address) {
  const [name, isHeadless] = [address.get("game"), address.has("headless")];
  if (name === null && !isHeadless) return;
  const entry = GAMES.get(name ?? "");
  if (!name || !entry) throw new Error(`There is no game "${name ?? ""}". The games are ${[...GAMES.keys()].join(", ")}.`);
  const ticks = readNumber(address, "ticks", MAX_TICKS);
  const seed = readNumber(address, "seed", MAX_SEED) ?? (isHeadless ? HEADLESS_SEED : crypto.getRandomValues(new Uint32Array(1))[0]);
  document.title = `${entry.title} on breakout-core`;

  const module = await import(`./games/${name}.js`);
  const { memory } = await module.default();
  if (isHeadless) {
    element("result").textContent = new module.Game(true, seed).play_headless(ticks);
  } else {
    play(new module.Game(address.has("autoplay"), seed), memory, name, entry.buttons);
  }
}

showGallery();
open(new URLSearchParams(location.search)).catch(showMessage);
