// @ts-check
// Plays the web page's games in a browser. `.ci/web` builds what it needs, and gives it the browser's path.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync, readdirSync } from "node:fs";
import { createRequire } from "node:module";
import { after, test } from "node:test";
import { gzipSync } from "node:zlib";

/** @typedef {import("playwright-core").Page} Page */

/** @type {import("playwright-core")} */
const { chromium } = createRequire(`${process.cwd()}/target/browser/`)("playwright-core");
const GAMES = readdirSync("target/web/games").flatMap((file) => file.match(/^\w+(?=\.js$)/) ?? []);
const PHONE = { viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true };

const server = spawn("target/debug/xtask", ["serve", "--port", "0"], { stdio: ["ignore", "pipe", "inherit"] });
process.on("exit", () => server.kill());
const [site] = String(await once(server.stdout, "data")).match(/http:\S+/) ?? [];
const browser = await chromium.launch({ executablePath: process.argv[2] });
after(() => browser.close().finally(() => server.kill()));

/**
 * Acts on a page, and fails if its console has an error.
 * @param {string} query
 * @param {import("playwright-core").BrowserContextOptions & { before?: (page: Page) => Promise<unknown> }} options
 * @param {(page: Page) => Promise<unknown>} act
 */
async function visit(query, { before, ...options }, act) {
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
    assert.deepEqual(errors, []);
  } finally {
    await page.close();
  }
}

/**
 * Waits until the middle of Breakout's paddle is between two places.
 * @param {Page} page
 * @param {[number, number]} range
 */
function paddleIn(page, range) {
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
const picture = (page) => page.locator("canvas").evaluate((canvas) => canvas.toDataURL());

/**
 * Waits until the pixel at a point of the canvas has a color, or until it has any other.
 * @param {Page} page
 * @param {number[]} point
 * @param {number} color
 * @param {boolean} is
 */
function pixelIs(page, [x, y], color, is = true) {
  return page.waitForFunction(({ x, y, color, is }) => {
    const [red, green, blue] = document.querySelector("canvas")?.getContext("2d")?.getImageData(x, y, 1, 1).data ?? [];
    return (((red << 16) | (green << 8) | blue) === color) === is;
  }, { x, y, color, is });
}

/**
 * Starts a game, and gives a mouse or a finger that works in the canvas's own pixels. Each act lasts a few ticks.
 * @param {Page} page
 * @param {boolean} isFinger
 */
async function startWithPointer(page, isFinger) {
  await page.locator("#timing:not(:empty)").waitFor();
  const { x = 0, y = 0, width = 1 } = (await page.locator("canvas").boundingBox()) ?? {};
  const [scale, session] = [width / Number(await page.getAttribute("canvas", "width")), await page.context().newCDPSession(page)];
  /** @param {"touchStart" | "touchMove" | "touchEnd"} type */
  const act = (type) => async (/** @type {number[]} */ ...points) => {
    const touchPoints = points.map((point) => ({ x: x + scale * point[0], y: y + scale * point[1] }));
    if (isFinger) await session.send("Input.dispatchTouchEvent", { type, touchPoints });
    else if (type === "touchEnd") await page.mouse.up();
    else await page.mouse.move(touchPoints[0].x, touchPoints[0].y).then(() => type === "touchStart" && page.mouse.down());
    await page.evaluate(async () => {
      for (let frame = 0; frame < 5; frame++) await new Promise(requestAnimationFrame);
    });
  };
  const pointer = { press: act("touchStart"), move: act("touchMove"), lift: act("touchEnd") };
  await page.keyboard.press("Space");
  await page.locator("#timing", { hasText: "Step" }).waitFor();
  return pointer;
}

for (const game of GAMES) {
  test(`${game} gives the same line as it does natively, has debug lines, and starts for a player`, async () => {
    const ticks = { horde: "300", shooter: "300", sandbox: "5000" }[game] ?? "3000";
    const program = `target/debug/examples/${game === "breakout" ? "minifb" : game}`;
    const native = execFileSync(program, ["--headless", "--autoplay", "--ticks", ticks], { encoding: "utf8" });
    await visit(`?game=${game}&headless&ticks=${ticks}`, {}, async (page) => {
      assert.equal(await page.locator("#result:not(:empty)").textContent(), native.trim());
    });
    await visit(`?game=${game}`, PHONE, async (page) => {
      await page.locator("#keys:not(:empty)").waitFor();
      await page.locator("#timing:not(:empty)").waitFor();
      const plain = await picture(page);
      await page.locator("#debug").check();
      await page.waitForFunction((first) => document.querySelector("canvas")?.toDataURL() !== first, plain);
      const waiting = await picture(page);
      await page.tap("canvas");
      await page.waitForFunction((first) => document.querySelector("canvas")?.toDataURL() !== first, waiting);
      const box = await page.locator("#buttons").boundingBox();
      assert.ok(box && box.y + box.height <= 640 && (await page.evaluate(() => document.body.scrollWidth)) <= 360);
      assert.match(await (await fetch(site + (await page.getAttribute("#source", "href")))).text(), /fn /);
    });
  });
}

test("the gallery has every game, and any first game is under 2 MB gzipped", async (context) => {
  await visit("", {}, async (page) => {
    const links = await page.locator("#gallery a").evaluateAll((links) => links.map((link) => link.getAttribute("href")));
    assert.deepEqual(links.sort(), GAMES.map((game) => `?game=${game}`).sort());
  });
  /** @param {string} folder @param {RegExp} names */
  const size = (folder, names) =>
    readdirSync(folder)
      .filter((file) => names.test(file))
      .reduce((sum, file) => sum + gzipSync(readFileSync(`${folder}/${file}`)).length, 0);
  const page = size("target/web", /\./) + size("target/web/images", /\./);
  const largest = Math.max(...GAMES.map((game) => size("target/web/games", new RegExp(`^${game}[._]`))));
  context.diagnostic(`the page and its pictures take ${page} bytes, and the largest game ${largest}`);
  assert.ok(GAMES.length === 13 && page + largest < 2_000_000);
});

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
    await page.waitForFunction((first) => document.querySelector("canvas")?.toDataURL() !== first, plain);
    // Right was let go with the focus, or it would cancel Left.
    await page.keyboard.press("KeyP");
    await page.keyboard.down("KeyA");
    await paddleIn(page, [0, 100]);
  }));

test("a touch moves the paddle, and so do the buttons of Pong", async () => {
  await visit("?game=breakout", PHONE, async (page) => {
    await paddleIn(page, [318, 322]);
    await page.tap("canvas", { position: { x: 86, y: 200 } });
    await paddleIn(page, [150, 170]);
  });
  await visit("?game=pong", PHONE, async (page) => {
    await page.tap("canvas");
    const leftEdge = () => page.locator("canvas").evaluate((canvas) => canvas.getContext("2d").getImageData(0, 0, 60, 100).data.join());
    const [before, touch] = [await leftEdge(), await page.context().newCDPSession(page)];
    const { x = 0, y = 0 } = (await page.locator("[name=ArrowUp]").boundingBox()) ?? {};
    await touch.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [{ x: x + 9, y: y + 9 }] });
    await page.waitForFunction((first) => document.querySelector("canvas")?.getContext("2d")?.getImageData(0, 0, 60, 100).data.join() !== first, before);
  });
});

for (const [device, options] of Object.entries({ mouse: {}, finger: PHONE })) {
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
    await page.waitForFunction((first) => document.querySelector("canvas")?.toDataURL() !== first, aimed);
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
        window.requestAnimationFrame = (frame) =>
          ++frames <= 2 * rate + 1 ? setTimeout(frame, 0, time()) : ((document.title = "done"), 0);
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
          if (times.length === 900) return void (document.title = JSON.stringify(times));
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

test("an unknown game or a bad number gets a message, as text", async () => {
  const markup = "<img src=x>";
  for (const query of [`?game=${markup}`, `?game=pong&headless&ticks=${markup}`]) {
    await visit(query, {}, async (page) => {
      assert.ok((await page.locator("#message:not(:empty)").textContent())?.includes(markup));
      assert.equal(await page.locator("#message *, #result:not(:empty)").count(), 0);
    });
  }
});
