// The edge-removal slider. It replays two orders of removal that Python worked out.

import { batched, box, button, html, save, svg, widget, write } from "./dom.js";
import { GraphView } from "./graph_view.js";
import { Player } from "./player.js";

const [WIDTH, HEIGHT, LEFT, RIGHT, TOP, BOTTOM] = [640, 170, 78, 615, 10, 128];
const LINES = ["cn-low", "cn-high"];
const GIANT = 0; // its place in the palette
const percent = (share) => `${Math.round(100 * share)}%`;

function axes() {
  const text = (x, y, anchor, words, more = {}) => svg("text", { x, y, "text-anchor": anchor, "font-size": 14, ...more }, words);
  const shares = [0, 0.25, 0.5, 0.75, 1];
  return [
    svg("path", { class: "cn-axis", d: `M${LEFT} ${TOP}V${BOTTOM}H${RIGHT}` }),
    ...shares.map((s) => text(LEFT + s * (RIGHT - LEFT), BOTTOM + 17, "middle", percent(s))),
    ...[0, 0.5, 1].map((s) => text(LEFT - 6, BOTTOM - s * (BOTTOM - TOP) + 5, "end", percent(s))),
    text((LEFT + RIGHT) / 2, HEIGHT - 5, "middle", "ties removed"),
    text(0, 0, "middle", "largest piece", { transform: `translate(18 ${(TOP + BOTTOM) / 2}) rotate(-90)` }),
  ];
}

export default widget("cn-remover", ({ model, root, guard, listen }) => {
  const [graph, runs, last] = [model.get("graph"), model.get("runs"), model.get("frames").length - 1];
  const weight = new Map(graph.edges.map(([u, v, w]) => [`${u} ${v}`, w]));
  const player = new Player(model, last, () => Math.max(16, Math.min(400, 12000 / last)), guard);
  const gone = html("b", { "data-readout": "removed" });
  const rank = (by) => guard(() => save(model, { by }));
  const switches = Object.keys(runs).map((by) => [by, button(`By ${by}`, rank(by))]);
  const panels = LINES.map((line) => {
    const [view, title, size] = [new GraphView(graph), html("b"), html("span", { "data-readout": line.slice(3) })];
    const caption = box("cn-term-title", html("i", { class: `cn-key ${line}` }), title);
    return { view, title, size, element: box("cn-panel", caption, size, view.element) };
  });
  const curves = svg("g");
  const chart = svg("svg", { class: "cn-curve cn-wide", viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img" }, ...axes(), curves);
  chart.ariaLabel = "The largest piece's share of the nodes, against the share of ties removed";
  root.append(
    box("cn-bar", box("cn-q", gone, ` of ${last} ties removed`), box("cn-buttons", ...switches.map(([, b]) => b))),
    player.element,
    box("cn-panels", ...panels.map((panel) => panel.element)),
    chart,
  );

  function update() {
    const { step } = player;
    const [x, y] = [(s) => LEFT + (s / last) * (RIGHT - LEFT), (share) => BOTTOM - share * (BOTTOM - TOP)];
    const marks = runs[model.get("by")].flatMap((run, side) => {
      const { view, title, size } = panels[side];
      const inGiant = graph.labels.map(() => false);
      for (const i of run.changes.slice(0, step + 1).flat()) inGiant[i] = !inGiant[i];
      view.paint(inGiant.map((inside) => (inside ? GIANT : null)));
      view.drawEdges(run.order.slice(step).map(([u, v]) => [u, v, weight.get(`${u} ${v}`)]));
      write(title, run.title);
      write(size, `Largest piece (in colour): ${inGiant.filter(Boolean).length} of ${inGiant.length} nodes`);
      const d = "M" + run.giant.slice(0, step + 1).map((share, s) => `${x(s).toFixed(1)} ${y(share).toFixed(1)}`).join("L");
      return [svg("path", { class: LINES[side], d }), svg("circle", { class: LINES[side], cx: x(step), cy: y(run.giant[step]), r: 4 })];
    });
    curves.replaceChildren(...marks);
    write(gone, String(step));
    for (const [by, element] of switches) element.ariaPressed = String(by === model.get("by"));
    player.show();
  }
  const soon = batched(guard(update));
  for (const name of ["step", "by"]) listen(`change:${name}`, soon);
  update();
  return () => player.stop();
});
