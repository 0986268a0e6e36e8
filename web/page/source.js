// @ts-check
// Shows a game's source, a file at a time.

import { create, element } from "./page.js";

/** @param {string} game */
export function offerSource(game) {
  const [files, code] = [/** @type {HTMLSelectElement} */ (element("files")), element("code")];

  async function load() {
    code.textContent = "Loading…";
    /** @type {[path: string, text: string][]} */
    const sources = await (await fetch(`source/${game}.json`)).json();
    files.replaceChildren(...sources.map(([path]) => create("option", { textContent: path })));
    const show = () => {
      code.textContent = sources[files.selectedIndex][1];
      code.scrollTop = 0;
    };
    files.onchange = show;
    show();
  }

  element("source").addEventListener("toggle", () => {
    if (files.length > 0) return;
    load().catch(() => {
      code.textContent = "The source could not be loaded. Check the connection, and open it again.";
    });
  });
}
