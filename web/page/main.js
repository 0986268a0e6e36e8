// @ts-check
// Reads the address, and shows the gallery, a game or the result of one that played itself.

import { GAMES } from "./games.js";
import { element, play, showMessage } from "./stage.js";

/** What the same game takes with `--headless`. */
const HEADLESS_SEED = 1;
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
 * @param {string | null} text
 * @returns {number | undefined}
 */
function readTicks(text) {
  if (text === null) return undefined;
  if (/^\d+$/.test(text) && Number(text) <= MAX_TICKS) return Number(text);
  throw new Error(`ticks is "${text}", but it must be a whole number from 0 to ${MAX_TICKS}.`);
}

/** @param {URLSearchParams} address */
async function open(address) {
  const [name, isHeadless] = [address.get("game"), address.has("headless")];
  if (name === null && !isHeadless) return;
  const entry = GAMES.get(name ?? "");
  if (!name || !entry) throw new Error(`There is no game "${name ?? ""}". The games are ${[...GAMES.keys()].join(", ")}.`);
  const ticks = readTicks(address.get("ticks"));
  document.title = `${entry.title} on breakout-core`;

  const module = await import(`./games/${name}.js`);
  const { memory } = await module.default();
  if (isHeadless) {
    element("result").textContent = new module.Game(true, HEADLESS_SEED).play_headless(ticks);
  } else {
    const [seed] = crypto.getRandomValues(new Uint32Array(1));
    play(new module.Game(address.has("autoplay"), seed), memory, name, entry.buttons);
  }
}

showGallery();
open(new URLSearchParams(location.search)).catch(showMessage);
