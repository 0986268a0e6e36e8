// @ts-check
// The server, the browser, and what the tests do to a page.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync } from "node:fs";
import { createRequire } from "node:module";
import { after } from "node:test";

/** @typedef {import("playwright-core").Page} Page */

/** @type {import("playwright-core")} */
const { chromium } = createRequire(`${process.cwd()}/target/browser/`)("playwright-core");
export const GAMES = readdirSync("target/web/games").flatMap((file) => file.match(/^\w+(?=\.js$)/) ?? []);
export const PHONE = { viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true };

const server = spawn("target/debug/xtask", ["serve", "--port", "0"], { stdio: ["ignore", "pipe", "inherit"] });
process.on("exit", () => server.kill());
export const [site] = String(await once(server.stdout, "data")).match(/http:\S+/) ?? [];
const browser = await chromium.launch({ executablePath: process.argv[2] });
after(() => browser.close().finally(() => server.kill()));

/**
 * Acts on a page, and fails if its console has an error that is not expected.
 * @param {string} query
 * @param {import("playwright-core").BrowserContextOptions & { before?: (page: Page) => Promise<unknown>, expected?: RegExp }} options
 * @param {(page: Page) => Promise<unknown>} act
 */
export async function visit(query, { before, expected, ...options }, act) {
  /** @type {string[]} */
  const errors = [];
  const page = await browser.newPage(options);
  page.setDefaultTimeout(90_000);
  page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
  page.on("pageerror", (error) => errors.push(error.message));
  try {
    await before?.(page);
    await page.goto(site + query);
    await act(page);
    assert.deepEqual(errors.filter((error) => !expected?.test(error)), []);
  } finally {
    await page.close();
  }
}

/**
 * Waits until the middle of Breakout's paddle is between two places.
 * @param {Page} page
 * @param {[number, number]} range
 */
export function paddleIn(page, range) {
  return page.waitForFunction(([least, most]) => {
    const row = document.querySelector("canvas")?.getContext("2d")?.getImageData(0, 445, 640, 1).data ?? [];
    const xs = [...Array(640).keys()].filter((x) => row[4 * x] === 0x4d && row[4 * x + 2] === 0xe6);
    return least <= (xs[0] + xs[xs.length - 1]) / 2 && (xs[0] + xs[xs.length - 1]) / 2 <= most;
  }, range);
}

/**
 * @param {Page} page
 * @returns {Promise<string>}
 */
export const picture = (page) => page.locator("canvas").evaluate((canvas) => canvas.toDataURL());

/**
 * Waits until the pixel at a point of the canvas has a color, or until it has any other.
 * @param {Page} page
 * @param {number[]} point
 * @param {number} color
 * @param {boolean} is
 */
export function pixelIs(page, [x, y], color, is = true) {
  return page.waitForFunction(({ x, y, color, is }) => {
    const [red, green, blue] = document.querySelector("canvas")?.getContext("2d")?.getImageData(x, y, 1, 1).data ?? [];
    return (((red << 16) | (green << 8) | blue) === color) === is;
  }, { x, y, color, is });
}

/**
 * Waits until the canvas shows another picture.
 * @param {Page} page
 * @param {string} before
 */
export const changesFrom = (page, before) =>
  page.waitForFunction((before) => document.querySelector("canvas")?.toDataURL() !== before, before);

/**
 * @param {Page} page
 * @param {number[]} area The left, top, width and height.
 * @returns {Promise<string>}
 */
export const pixelsIn = (page, area) =>
  page.locator("canvas").evaluate((canvas, area) => canvas.getContext("2d").getImageData(...area).data.join(), area);

/**
 * Lets several ticks pass.
 * @param {Page} page
 */
export const linger = (page) =>
  page.evaluate(async () => {
    for (let frame = 0; frame < 6; frame++) await new Promise(requestAnimationFrame);
  });

/**
 * Waits for a game, and gives a mouse or a finger that works in the canvas's own pixels. Each act lasts several ticks.
 * @param {Page} page
 * @param {boolean} isFinger
 */
export async function pointerOn(page, isFinger) {
  await page.locator("#timing:not(:empty)").waitFor();
  const { x = 0, y = 0, width = 1 } = (await page.locator("canvas").boundingBox()) ?? {};
  const [scale, session] = [width / Number(await page.getAttribute("canvas", "width")), await page.context().newCDPSession(page)];
  /** @param {"touchStart" | "touchMove" | "touchEnd"} type */
  const act = (type) => async (/** @type {number[][]} */ ...points) => {
    const touchPoints = points.map((point) => ({ x: x + scale * point[0], y: y + scale * point[1] }));
    if (isFinger) await session.send("Input.dispatchTouchEvent", { type, touchPoints });
    else if (type === "touchEnd") await page.mouse.up();
    else await page.mouse.move(touchPoints[0].x, touchPoints[0].y).then(() => type === "touchStart" && page.mouse.down());
    await linger(page);
  };
  return { press: act("touchStart"), move: act("touchMove"), lift: act("touchEnd") };
}

/**
 * Starts a game with a press that is held, and gives its pointer.
 * @param {Page} page
 * @param {boolean} isFinger
 */
export async function startWithPointer(page, isFinger) {
  const pointer = await pointerOn(page, isFinger);
  await pointer.press([400, 100]);
  await pointer.lift();
  return pointer;
}
