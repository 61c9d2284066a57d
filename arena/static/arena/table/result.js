// A round's scores, each with its reason.
import { element } from "./page.js";

// With `ranks`, the seats come in the order in which they finished. The row of seat `own` stands out.
export function drawResult(result, names, { ranks = null, own = null } = {}) {
  const table = element("table");
  const hasPoints = !result.only || result.rows.some(({ points, total }) => points !== total);
  const figures = hasPoints ? ["Points", "Total"] : ["Score"];
  const title = header("col", result.only ? "The whole game" : `Round ${result.round}`);
  table.createTHead().insertRow().append(title, ...figures.map((text) => header("col", text, "n")));
  const body = table.createTBody();
  const rows = ranks ? result.rows.toSorted((a, b) => ranks[a.seat] - ranks[b.seat]) : result.rows;
  for (const { seat, points, total, why } of rows) {
    const who = header("row", "");
    who.append(element("strong", "", `${ranks ? `${ranks[seat]}. ` : ""}${names[seat]}`), " ", element("small", "", why));
    const row = body.insertRow();
    row.classList.toggle("own", seat === own);
    row.append(who);
    if (hasPoints) row.append(element("td", "n", points > 0 ? `+${points}` : points));
    row.append(element("td", "n total", total));
  }
  const box = element("div", "round-result");
  box.append(table);
  if (result.note) box.append(element("p", "", result.note));
  return box;
}

function header(scope, text, className = "") {
  return Object.assign(element("th", className, text), { scope });
}
