// A league's list of teams.

import "./follow.js";
import "./logos.js";
import "./site.js";
