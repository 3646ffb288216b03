// Every test of the viewer, in one launch of the browser.
import "./main.js";
import "./steering.test.js";
import "./viewer.test.js";
import "./agreement.test.js";
import "./names.test.js";
