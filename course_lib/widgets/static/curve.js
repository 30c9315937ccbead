// A small line chart with a cursor on it.

import { svg } from "./dom.js";

const [WIDTH, HEIGHT, LEFT, RIGHT, TOP, BOTTOM] = [250, 92, 46, 242, 8, 72];

export class Curve {
  constructor(title, format = (y) => y.toFixed(3)) {
    Object.assign(this, { title, format });
    this.element = svg("svg", { class: "cn-curve", viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img" });
  }

  /**
   * Draw `values`, solid up to `solid` and faint after it, with a dot at `cursor` and a dashed
   * line at `goal`. `ends` label the two ends of the axis.
   */
  show(values, cursor, { goal = null, solid = cursor, ends = null } = {}) {
    const all = goal === null ? values : [...values, goal];
    const low = all.reduce((a, b) => Math.min(a, b));
    const high = all.reduce((a, b) => Math.max(a, b), low + 1e-3);
    const steps = Math.max(values.length - 1, ends ? 1 : 8);
    const x = (step) => LEFT + 4 + ((RIGHT - LEFT - 4) * step) / steps;
    const y = (q) => BOTTOM - 4 - ((BOTTOM - 4 - TOP) * (q - low)) / (high - low);
    const path = (qs) => "M" + qs.map((q, step) => `${x(step).toFixed(1)} ${y(q).toFixed(1)}`).join("L");
    const text = (tx, ty, anchor, words) =>
      svg("text", { x: tx, y: ty, "text-anchor": anchor, "font-size": 12.5 }, words);
    this.element.ariaLabel = `${this.title}: now ${this.format(values[cursor])}`;
    this.element.replaceChildren(
      svg("path", { class: "cn-axis", d: `M${LEFT} ${TOP - 4}V${BOTTOM}H${RIGHT}` }),
      svg("path", { class: "cn-goal", d: goal === null ? "" : `M${LEFT} ${y(goal)}H${RIGHT}` }),
      svg("path", { class: "cn-ahead", d: path(values) }),
      svg("path", { class: "cn-so-far", d: path(values.slice(0, solid + 1)) }),
      svg("circle", { cx: x(cursor), cy: y(values[cursor]), r: 4 }),
      text(LEFT - 4, y(high) + 4, "end", this.format(high)),
      text(LEFT - 4, y(low) + 4, "end", this.format(low)),
      text(LEFT + 4, HEIGHT - 5, "middle", ends?.[0] ?? "0"),
      text((LEFT + RIGHT) / 2 + 4, HEIGHT - 5, "middle", this.title),
      text(RIGHT + 4, HEIGHT - 5, "end", ends?.[1] ?? String(steps)),
    );
  }
}
