// @ts-check
// The games, as they are played with keys, a mouse or a finger.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import { GAMES, PHONE, changesFrom, linger, paddleIn, picture, pixelIs, pixelsIn, startWithPointer, visit } from "./support.mjs";

/** @typedef {import("playwright-core").Page} Page */

/** Where billiards shows its count of shots. */
const SHOTS = [0, 20, 190, 40];

for (const game of GAMES) {
  test(`${game} gives the same line as it does natively`, async () => {
    const ticks = { horde: "300", shooter: "300", sandbox: "5000" }[game] ?? "3000";
    const program = `target/debug/examples/${game === "breakout" ? "minifb" : game}`;
    const native = execFileSync(program, ["--headless", "--autoplay", "--ticks", ticks], { encoding: "utf8" });
    await visit(`?game=${game}&headless&ticks=${ticks}`, {}, async (page) => {
      assert.equal(await page.locator("#result:not(:empty)").textContent(), native.trim());
    });
  });
}

test("keys and the mouse move the paddle, debug lines show, and a hidden page pauses", () =>
  visit("?game=breakout", {}, async (page) => {
    await paddleIn(page, [318, 322]);
    await page.keyboard.down("ArrowLeft");
    await paddleIn(page, [0, 100]);
    await page.keyboard.up("ArrowLeft");
    const box = await page.locator("canvas").boundingBox();
    await page.mouse.move((box?.x ?? 0) + 0.75 * (box?.width ?? 0), 200);
    await paddleIn(page, [476, 484]);

    await page.keyboard.down("ArrowRight");
    await paddleIn(page, [550, 640]);
    await page.evaluate(() => {
      Object.defineProperty(document, "hidden", { value: true });
      document.dispatchEvent(new Event("visibilitychange"));
    });
    await page.locator("#timing", { hasText: "Paused" }).waitFor();
    const plain = await picture(page);
    await page.check("#debug");
    await changesFrom(page, plain);
    // Right was let go with the focus, or it would cancel Left.
    await page.keyboard.press("KeyP");
    await page.keyboard.down("KeyA");
    await paddleIn(page, [0, 100]);
  }));

test("the paddle goes to the wall when the mouse leaves the canvas", () =>
  visit("?game=breakout", {}, async (page) => {
    await paddleIn(page, [318, 322]);
    await page.mouse.move(640, 200);
    await page.mouse.move(2, 200);
    await paddleIn(page, [0, 90]);
  }));

test("shortcuts are left to the browser, and Space to a checkbox that has the focus", () =>
  visit("?game=platformer", {}, async (page) => {
    await page.locator("#timing:not(:empty)").waitFor();
    const taken = await page.evaluateHandle(() => {
      /** @type {string[]} */
      const codes = [];
      addEventListener("keydown", (event) => event.defaultPrevented && codes.push(event.code));
      return codes;
    });
    for (const keys of ["Control+KeyC", "Control+KeyA", "KeyW"]) await page.keyboard.press(keys);
    await page.focus("#debug");
    await page.keyboard.press("Space");
    assert.deepEqual([await taken.jsonValue(), await page.isChecked("#debug")], [["KeyW"], true]);

    await page.click("#debug");
    await page.locator("#debug:not(:focus)").waitFor();
    await page.keyboard.press("Space");
    assert.deepEqual([await taken.jsonValue(), await page.isChecked("#debug")], [["KeyW", "Space"], false]);
  }));

test("Tetris deals another game on another visit", () =>
  visit("?game=tetris", {}, async (page) => {
    const deals = new Set();
    // One visit in 49 begins as the one before did.
    for (let visits = 0; visits < 6 && deals.size < 2; visits++) {
      await page.locator("#timing:not(:empty)").waitFor();
      deals.add(await picture(page));
      await page.reload();
    }
    assert.equal(deals.size, 2);
  }));

for (const [device, options] of Object.entries({ mouse: {}, finger: PHONE })) {
  test(`a ${device} spends no shot on starting billiards, nor on pausing it`, () =>
    visit("?game=billiards", options, async (page) => {
      await page.locator("#timing:not(:empty)").waitFor();
      const none = await pixelsIn(page, SHOTS);
      const pointer = await startWithPointer(page, device === "finger");
      assert.ok((await pixelsIn(page, SHOTS)) === none, "the start was a shot");

      await pointer.press([500, 290]);
      await page.keyboard.press("KeyP");
      await linger(page);
      await pointer.lift();
      await page.keyboard.press("KeyP");
      await linger(page);
      assert.ok((await pixelsIn(page, SHOTS)) === none, "the pause was a shot");

      await pointer.press([500, 290]);
      await pointer.lift();
      assert.ok((await pixelsIn(page, SHOTS)) !== none, "letting go was no shot");
    }));

  test(`a ${device} shoots the sling, drives the car and drags the wrecking ball`, async () => {
    await visit("?game=siege", options, async (page) => {
      const [pointer, roof, stone] = [await startWithPointer(page, device === "finger"), [700, 256], 0x9ba0ad];
      await pixelIs(page, roof, stone);
      await pointer.press([400, 200]);
      await pointer.move([250, 260]);
      await pointer.lift();
      await pixelIs(page, roof, stone, false);
    });
    await visit("?game=hills", options, async (page) => {
      const [pointer, cliff, soil] = [await startWithPointer(page, device === "finger"), [4, 300], 0x7a4f30];
      await pixelIs(page, cliff, soil);
      await pointer.press([700, 300]);
      await pixelIs(page, cliff, soil, false);
    });
    await visit("?game=sandbox", options, async (page) => {
      const [pointer, iron] = [await startWithPointer(page, device === "finger"), 0x5b6480];
      await pointer.press([285, 24]);
      await pointer.lift();
      await pixelIs(page, [380, 438], iron);
      await pointer.press([380, 438]);
      for (const x of [370, 300, 220, 150]) await pointer.move([x, 300]);
      await pixelIs(page, [150, 313], iron);
    });
  });
}

test("keys aim and shoot the sling", () =>
  visit("?game=siege", {}, async (page) => {
    const [lastSpareShot, iron] = [[54, 526], 0x3a3f52];
    await startWithPointer(page, false);
    await pixelIs(page, lastSpareShot, iron);
    const aimed = await picture(page);
    await page.keyboard.down("ArrowUp");
    await changesFrom(page, aimed);
    await page.keyboard.press("Space");
    await pixelIs(page, lastSpareShot, iron, false);
  }));

test("a game keeps its speed at any refresh rate", async () => {
  /** @type {string[]} */
  const pictures = [];
  for (const rate of [30, 60, 144]) {
    /** @param {Page} page */
    const before = (page) =>
      page.addInitScript((rate) => {
        let frames = 0;
        performance.now = () => 0;
        // The last frame comes half way through a tick, where rounding cannot add or lose one.
        const time = () => (frames > 2 * rate ? 2008 : (1000 * frames) / rate);
        window.requestAnimationFrame = (frame) => {
          if (++frames <= 2 * rate + 1) return setTimeout(frame, 0, time());
          document.title = "done";
          return 0;
        };
      }, rate);
    await visit("?game=tetris&autoplay&seed=3", { before }, async (page) => {
      await page.waitForFunction(() => document.title === "done", null, { polling: 50 });
      pictures.push(await picture(page));
    });
  }
  assert.equal(new Set(pictures).size, 1);
});

// The times are only reported, as they depend on the machine and its load.
test("the horde plays 900 frames", async (context) => {
  /** @param {Page} page */
  const before = (page) =>
    page.addInitScript(() => {
      /** @type {number[]} */
      const times = [];
      const [request, first] = [window.requestAnimationFrame, performance.now()];
      window.requestAnimationFrame = (frame) =>
        request(() => {
          if (times.length === 900) return void Object.assign(document, { title: JSON.stringify(times) });
          const start = performance.now();
          frame(first + (1000 * times.length) / 60);
          // The page does its work in a microtask, which comes before this one.
          queueMicrotask(() => times.push(performance.now() - start));
        });
    });
  await visit("?game=horde&autoplay", { before }, async (page) => {
    await page.waitForFunction(() => document.title.startsWith("["), null, { polling: 500 });
    /** @type {number[]} */
    const times = JSON.parse(await page.title());
    const [median, high] = [450, 890].map((rank) => times.sort((a, b) => a - b)[rank].toFixed(1));
    context.diagnostic(`a frame of the horde takes ${median} ms, and ${high} ms at the 99th percentile`);
    assert.match((await page.textContent("#timing")) ?? "", /^Step /);
  });
});
