// Shows markup that the server has escaped, reports taps on [data-pick], and draws each [data-edges] graph's edges.
const SVG = "http://www.w3.org/2000/svg";

function stroke(svg, look, d) {
  const path = svg.appendChild(document.createElementNS(SVG, "path"));
  path.setAttribute("class", look);
  path.setAttribute("d", d);
}

// An arrowhead whose tip is at (x, y), and which points along (dx, dy).
function head(svg, look, x, y, dx, dy) {
  const [long, wide] = look === "override" ? [11, 6] : [8, 4];
  const [bx, by] = [x - dx * long, y - dy * long];
  stroke(svg, `head ${look}`, `M${x} ${y}L${bx + dy * wide} ${by + dx * wide}L${bx - dy * wide} ${by - dx * wide}Z`);
}

function drawEdges(graph) {
  const origin = graph.getBoundingClientRect();
  const boxes = [...graph.querySelectorAll(".node")].map((node) => {
    const { left, top, width, height } = node.getBoundingClientRect();
    const [x, y] = [left - origin.left, top - origin.top];
    return { left: x, right: x + width, top: y, bottom: y + height, middle: y + height / 2 };
  });
  graph.querySelector("svg")?.remove();
  const svg = graph.appendChild(document.createElementNS(SVG, "svg"));
  svg.setAttribute("aria-hidden", "true");
  for (const { from, to, look, side, lane, spoke } of JSON.parse(graph.dataset.edges)) {
    const [source, target] = [boxes[from], boxes[to]];
    if (spoke === "none") {
      // Between two nodes of one column, round the outside.
      const edge = side < 0 ? source.left : source.right;
      const x = edge + side * (15 + lane * 5);
      stroke(svg, look, `M${edge} ${source.middle - 7}H${x}V${target.middle + 7}H${edge + side * 8}`);
      head(svg, look, edge, target.middle + 7, -side, 0);
      continue;
    }
    const [node, subject] = spoke === "in" ? [source, target] : [target, source];
    const edge = side < 0 ? node.right : node.left;
    const x = origin.width / 2 + side * (4 + lane * 8);
    const down = node.middle < subject.middle ? 1 : -1;
    const end = down > 0 ? subject.top : subject.bottom;
    const [start, stop] = spoke === "in" ? [edge, end - down * 7] : [edge - side * 7, end];
    stroke(svg, look, `M${start} ${node.middle}H${x + side * 5}q${-side * 5} 0 ${-side * 5} ${down * 5}V${stop}`);
    if (spoke === "in") head(svg, look, x, end, 0, down);
    else head(svg, look, edge, node.middle, side, 0);
  }
}

export default function ({ data, parentElement, setTriggerValue }) {
  const root = parentElement.querySelector(".rw");
  root.innerHTML = data.markup;
  root.onclick = (event) => {
    const picked = event.target.closest("[data-pick]");
    if (picked) setTriggerValue("picked", picked.dataset.pick);
  };
  const sizes = new ResizeObserver(() => root.querySelectorAll("[data-edges]").forEach(drawEdges));
  sizes.observe(root);
  return () => sizes.disconnect();
}
