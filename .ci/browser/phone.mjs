// @ts-check
// The games on a small touch screen.

import assert from "node:assert/strict";
import { test } from "node:test";
import { GAMES, PHONE, changesFrom, linger, paddleIn, picture, pixelIs, pointerOn, visit } from "./support.mjs";

/** @typedef {import("playwright-core").Page} Page */

const FLIPPER = 0xf78c3a;

/**
 * @param {Page} page
 * @param {string} selector
 * @returns {Promise<(DOMRect & { name: string })[]>}
 */
const boxes = (page, selector) =>
  page.locator(selector).evaluateAll((all) => all.map((it) => ({ ...it.getBoundingClientRect().toJSON(), name: it.textContent })));

/**
 * @param {Page} page
 * @param {number} width
 * @param {number} height
 */
async function checkLayout(page, width, height) {
  await page.setViewportSize({ width, height });
  await page.evaluate(() => scrollTo(0, 0));
  const [[canvas], buttons, commands] = await Promise.all(["canvas", "#pad button", "#commands > *"].map((it) => boxes(page, it)));
  for (const { left, top, right, bottom, name } of [canvas, ...buttons, ...commands]) {
    assert.ok(left > -1 && top > -1 && right < width + 1 && bottom < height + 1, `${name} is off the screen`);
  }
  assert.ok(canvas.width > 0.95 * width || canvas.height > 0.95 * height, `the picture is ${canvas.width} by ${canvas.height}`);
  assert.ok((await page.evaluate(() => document.body.scrollWidth)) <= width);
  const restart = commands.find(({ name }) => name === "Restart");
  assert.ok(restart && restart.bottom < height / 3);
  for (const button of buttons) {
    assert.ok(Math.min(button.width, button.height) >= 44 && button.top > height / 2, `${button.name} is not for a thumb`);
    assert.ok(button.width * button.height > restart.width * restart.height);
    assert.doesNotMatch(button.name, /^(\w|Space)$/);
  }
}

for (const game of GAMES) {
  test(`${game} fills a phone either way up, speaks of touch, has debug lines, and starts with a tap`, () =>
    visit(`?game=${game}`, PHONE, async (page) => {
      await page.locator("#timing:not(:empty)").waitFor();
      await checkLayout(page, 640, 360);
      await checkLayout(page, 360, 640);
      assert.match(await page.innerText("#keys"), /finger|thumb|tap/i);
      assert.doesNotMatch(await page.innerText("#card"), /mouse|click|arrow|space|key/i);

      const plain = await picture(page);
      await page.check("#debug");
      await changesFrom(page, plain);
      await page.tap("#card");
      await page.locator("#card").waitFor({ state: "hidden" });
      await page.locator("#timing", { hasText: "Step" }).waitFor();
    }));
}

test("a finger under the picture moves the paddle, and Pause becomes Resume", () =>
  visit("?game=breakout", PHONE, async (page) => {
    const finger = await pointerOn(page, true);
    await finger.press([400, 560]);
    await finger.move([160, 560]);
    await paddleIn(page, [150, 170]);
    await finger.lift();
    await page.getByRole("button", { name: "Pause" }).tap();
    await page.locator("#timing", { hasText: "Paused" }).waitFor();
    await page.getByRole("button", { name: "Resume" }).tap();
    await page.locator("#timing", { hasText: "Step" }).waitFor();
  }));

test("buttons follow a thumb that slides, and two thumbs hold two", () =>
  visit("?game=pinball", PHONE, async (page) => {
    await page.tap("#card");
    await linger(page);
    const session = await page.context().newCDPSession(page);
    const [left, , right] = (await boxes(page, "#pad button")).map(({ x, y }) => ({ x: x + 20, y: y + 20 }));
    /** @type {["touchStart" | "touchMove" | "touchEnd", { x: number, y: number }[], boolean[]][]} */
    const acts = [
      ["touchStart", [left], [true, false]],
      ["touchMove", [right], [false, true]],
      ["touchStart", [right, left], [true, true]],
      ["touchEnd", [], [false, false]],
    ];
    for (const [type, points, raised] of acts) {
      await session.send("Input.dispatchTouchEvent", { type, touchPoints: points.map((point, id) => ({ ...point, id })) });
      for (const [side, x] of [189, 261].entries()) await pixelIs(page, [x, 616], FLIPPER, raised[side]);
    }
  }));

test("a game that is over offers to play again", () =>
  visit("?game=snake", PHONE, async (page) => {
    await page.tap("#card");
    await page.tap("#again");
    await page.locator("#again").waitFor({ state: "hidden" });
    assert.equal(await page.getByRole("button", { name: "Pause" }).count(), 1);
  }));
