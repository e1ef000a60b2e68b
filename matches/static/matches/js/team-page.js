// A team's page, which is a list page whose headings, form and results follow a match's status.

import { lists } from "./list-page.js";
import { onStatusChange } from "./status-change.js";

onStatusChange(document.getElementById("main"), () => lists.refresh());
