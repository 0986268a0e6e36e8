// Tests the web page in a browser. `.ci/web` builds what it needs, and gives it the browser's path.

import "./browser/site.mjs";
import "./browser/phone.mjs";
import "./browser/games.mjs";
