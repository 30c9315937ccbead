// Picking a node up and putting it down: by dragging, by two clicks, or by keyboard.

import { set, svg } from "./dom.js";

const STEPS = { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1 };

/**
 * `game` has `held` (a node or null), `aimed` (a target or null), `targets()`, `hold(node)`,
 * `aim(target)` and `drop()`. Dropping with no target puts the node back.
 * A target is a community's region in `view`, or an element of `root` with data-target.
 */
export function enablePicking(root, view, game, guard) {
  const on = (element, type, action) => element.addEventListener(type, guard(action));
  const nodeAt = (event) => view.nearest(view.locate(event), Math.max(1.3 * view.radius, 12));
  let press = null;
  let ghost = null;

  function targetAt(event) {
    const tagged = document.elementFromPoint(event.clientX, event.clientY)?.closest("[data-target]");
    const point = view.locate(event);
    let target = view.communityAt(point);
    if (tagged && root.contains(tagged) && view.nearest(point, view.radius) === null) {
      target = Number(tagged.dataset.target);
    }
    return game.targets().includes(target) ? target : null;
  }

  function release(keepHolding) {
    ghost?.remove();
    press = ghost = null;
    if (!keepHolding) game.drop();
  }

  function putBack() {
    game.aim(null);
    release(false);
  }

  on(root, "pointerdown", (event) => {
    if (event.button !== 0 || !event.isPrimary) return;
    const node = view.element.contains(event.target) ? nodeAt(event) : null;
    if (game.held !== null && targetAt(event) !== null) {
      game.aim(targetAt(event)); // the second of two clicks
      game.drop();
    } else if (node !== null) {
      press = { x: event.clientX, y: event.clientY, again: node === game.held };
      root.setPointerCapture(event.pointerId);
      game.hold(node);
    } else if (game.held !== null && !event.target.closest("button, .cn-rows")) {
      putBack();
    }
    if (node === null) return;
    event.preventDefault(); // no text selection, and the focus goes where we put it
    focus(node);
  });

  on(root, "pointermove", (event) => {
    if (game.held === null) return;
    if (press && !ghost && Math.hypot(event.clientX - press.x, event.clientY - press.y) > 4) {
      const copies = [...view.nodes[game.held].children].map((part) => part.cloneNode(true));
      ghost = view.top.appendChild(svg("g", { class: "cn-node cn-ghost" }, ...copies));
    }
    ghost?.setAttribute("transform", `translate(${view.locate(event).join(" ")})`);
    const target = targetAt(event);
    if (target !== game.aimed) game.aim(target);
  });

  on(root, "pointerup", () => press && release(!ghost && !press.again));
  on(root, "pointercancel", () => press && putBack());
  // A finger on a node drags it; anywhere else, it scrolls the page.
  on(view.element, "touchstart", (event) => nodeAt(event.touches[0]) !== null && event.preventDefault());

  // One node at a time is a tab stop, and the arrow keys go from node to node.
  let current = 0;
  function focus(i) {
    view.nodes[current].tabIndex = -1;
    view.nodes[(current = i)].tabIndex = 0;
    view.nodes[i].focus({ preventScroll: true });
  }
  view.nodes.forEach((node, i) => {
    set(node, { tabindex: i ? -1 : 0, role: "button", "aria-label": `Node ${node.dataset.node}` });
  });

  on(root, "keydown", (event) => {
    const [node, step] = [view.nodes.indexOf(event.target), STEPS[event.key]];
    if (event.key === "Escape" && game.held !== null) {
      putBack();
    } else if (node < 0 || event.shiftKey || event.ctrlKey || event.metaKey || event.altKey) {
      return;
    } else if (step && game.held === null) {
      focus((node + step + view.nodes.length) % view.nodes.length);
    } else if (step) {
      const targets = game.targets();
      const at = game.aimed === null ? Math.min(0, -step) : targets.indexOf(game.aimed);
      game.aim(targets.at((at + step) % targets.length) ?? null);
    } else if (event.key === "Enter" || event.key === " ") {
      game.held === null ? game.hold(node) : release(false);
    } else {
      return;
    }
    event.preventDefault();
  });

  on(view.element, "focusin", (event) => {
    const named = game.held === null && !view.labelled && event.target.matches(":focus-visible");
    if (named && view.nodes.includes(event.target)) view.ring(view.nodes.indexOf(event.target));
  });
}
