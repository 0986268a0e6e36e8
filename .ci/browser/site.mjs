// @ts-check
// The front page, the manual, the sources, and what the page says when something is wrong.

import assert from "node:assert/strict";
import { once } from "node:events";
import { readFileSync, readdirSync } from "node:fs";
import { connect } from "node:net";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { GAMES, PHONE, site, visit } from "./support.mjs";

/** @typedef {import("playwright-core").Page} Page */

/** @param {Page} page */
const fitsThePhone = async (page) => assert.ok((await page.evaluate(() => document.documentElement.scrollWidth)) <= 360, page.url());

test("the front page has the README's code and the chart, and leads to the manual", () =>
  visit("", PHONE, async (page) => {
    const [install, sample] = [await page.innerText("#install"), await page.innerText("#sample")];
    assert.match(install, /^cargo add breakout-core/);
    assert.ok(sample.includes("fn main() -> Result<()>") && readFileSync("README.md", "utf8").includes(sample));
    await page.locator("#chart").scrollIntoViewIfNeeded();
    await page.locator("#chart").evaluate((chart) => chart.decode());
    await fitsThePhone(page);

    await page.getByRole("link", { name: "The manual", exact: true }).click();
    await page.locator('a[href="docs/step.html"]').first().click();
    await page.locator("main pre").first().waitFor();
    assert.doesNotMatch(await page.innerText("main"), /^# Ok/m);
    await fitsThePhone(page);
  }));

test("every page of docs is in the manual, and each of its links leads somewhere", async () => {
  const names = readdirSync("docs").flatMap((name) => name.match(/.*(?=\.md$)/) ?? []);
  for (const page of ["README", ...names.map((name) => `docs/${name}`)]) {
    const html = readFileSync(`target/web/manual/${page}.html`, "utf8");
    for (const [, link] of html.matchAll(/ (?:href|src)="([^":]*)"/g)) {
      const address = new URL(link, `${site}manual/${page}.html`);
      const response = await fetch(address);
      const text = await response.text();
      assert.ok(response.ok && (!address.hash || text.includes(`id="${address.hash.slice(1)}"`)), `${page} links to ${link}`);
    }
  }
});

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

test("a game's source opens at its main file, beside it or on a phone below it", async () => {
  for (const options of [{}, PHONE]) {
    await visit("?game=siege", options, async (page) => {
      await page.click("#source summary");
      await page.locator("#code", { hasText: "fn main" }).waitFor();
      assert.equal(await page.textContent("#code"), readFileSync("examples/siege/main.rs", "utf8"));
      await page.selectOption("#files", "examples/siege/field.rs");
      assert.equal(await page.textContent("#code"), readFileSync("examples/siege/field.rs", "utf8"));
      const [canvas, code] = [await page.locator("canvas").boundingBox(), await page.locator("#code").boundingBox()];
      if (options === PHONE) await fitsThePhone(page);
      else assert.ok(canvas && code && code.x >= canvas.x + canvas.width && code.y < canvas.y + canvas.height);
    });
  }
});

test("a game says that it is loading, and a failure names it and says what to do", async () => {
  /** @type {(route: import("playwright-core").Route) => void} */
  let hold;
  const held = new Promise((resolve) => {
    hold = resolve;
  });
  await visit("?game=hills", { before: (page) => page.route("**/*.wasm", hold), expected: /Failed to load/ }, async (page) => {
    await page.getByText("Loading Hills").waitFor();
    await (await held).abort();
    assert.match(await page.locator("#message:not(:empty)").innerText(), /^Hills could not be loaded .* reload the page/);
    assert.equal(await page.textContent("#loading"), "");
  });
  /** @type {[() => unknown, RegExp][]} */
  const faults = [
    [() => Reflect.deleteProperty(globalThis, "WebAssembly"), /^Pong needs WebAssembly.* another browser/],
    [() => Reflect.deleteProperty(globalThis, "ImageData"), /^Pong has stopped .* Reload the page/],
  ];
  for (const [fault, message] of faults) {
    await visit("?game=pong", { before: (page) => page.addInitScript(fault) }, async (page) => {
      assert.match(await page.locator("#message:not(:empty)").innerText(), message);
    });
  }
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

test("the server answers every connection, when many open at once and stay open", async () => {
  const { hostname, port } = new URL(site);
  const sockets = Array.from({ length: 32 }, () => connect(Number(port), hostname));
  try {
    await Promise.all(
      sockets.map(async (socket) => {
        socket.write(`GET / HTTP/1.1\r\nHost: ${hostname}\r\n\r\n`);
        const [answer] = await once(socket, "data", { signal: AbortSignal.timeout(30_000) });
        assert.match(String(answer), /^HTTP\/1.1 200/);
      }),
    );
  } finally {
    for (const socket of sockets) socket.destroy();
  }
});
