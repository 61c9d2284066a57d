// The table's entrance. It draws the pictures that the server sends, and knows no rule of any game.
export { ask, element, showProblem } from "./table/page.js";
export { drawResult } from "./table/result.js";
export { mountTable } from "./table/table.js";
