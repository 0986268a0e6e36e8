// @ts-check
// Reads the address, and shows the gallery, a game or the result of one that played itself.

import { GAMES } from "./games.js";
import { create, element, showMessage } from "./page.js";
import { offerSource } from "./source.js";
import { play } from "./stage.js";

/** What the same game takes with `--headless`. */
const HEADLESS_SEED = 1;
const MAX_SEED = 2 ** 32 - 1;
const MAX_TICKS = 10_000_000;

function showGallery() {
  for (const [name, { title, shows }] of GAMES) {
    const link = create("a", { href: `?game=${name}` });
    link.append(
      create("img", { loading: "lazy", alt: "", src: `images/${name}.png` }),
      create("strong", { textContent: title }),
      create("span", { textContent: shows }),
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

/**
 * @param {string} name
 * @param {string} title
 */
async function load(name, title) {
  if (!globalThis.WebAssembly) throw new Error(`${title} needs WebAssembly. Turn that on, or try another browser.`);
  try {
    const module = await import(`./games/${name}.js`);
    const { memory } = await module.default();
    return { Game: module.Game, memory };
  } catch (error) {
    throw new Error(`${title} could not be loaded (${/** @type {Error} */ (error).message}). Check the connection, and reload the page.`);
  }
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

  for (const section of document.querySelectorAll(".front")) section.remove();
  element("loading").textContent = `Loading ${entry.title}…`;
  const { Game, memory } = await load(name, entry.title);
  try {
    if (isHeadless) {
      element("result").textContent = new Game(true, seed).play_headless(ticks);
    } else {
      play(new Game(address.has("autoplay"), seed), memory, entry, address.has("autoplay"));
      offerSource(name);
    }
  } catch (error) {
    throw new Error(`${entry.title} has stopped (${/** @type {Error} */ (error).message}). Reload the page to play again.`);
  }
  element("loading").textContent = "";
}

showGallery();
open(new URLSearchParams(location.search)).catch((error) => showMessage(error.message));
