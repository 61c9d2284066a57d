// The table's entrance. It draws the pictures that the server sends, and knows no rule of any game.
import { element } from "./table/page.js";
import { mountTable } from "./table/table.js";

export { ask, element, showProblem } from "./table/page.js";
export { drawResult } from "./table/result.js";
export { mountTable };

export function drawTable(animation, frame, picking = null) {
  const root = element("div");
  mountTable(root).show({ ...animation, frames: [frame] }, 0, { picking });
  return root;
}
