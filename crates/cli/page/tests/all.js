// One process, so that all the tests share one browser.

import "./access.js";
import "./answers.js";
import "./basics.js";
import "./drawing.js";
import "./keeping.js";
import "./links.js";
import "./random.js";
import "./screens.js";
import "./solids.js";
import "./typing.js";
