"""Time in the browser from an input event to the frame that shows its effect."""

from statistics import median

# Starts at the event's own timestamp. Ends after the first frame in which the watched element
# has changed (and, for an image, has loaded).
ARM = """([type, selector]) => {
    const state = () => {
        const element = document.querySelector(selector);
        return element?.tagName === "IMG" ? element.complete && element.src : element?.textContent;
    };
    const before = state();
    window.painted = new Promise((resolve) => addEventListener(type, (event) => {
        const frame = () => {
            if (performance.now() - event.timeStamp > 10_000) return resolve(NaN);
            if (!state() || state() === before) return requestAnimationFrame(frame);
            const channel = new MessageChannel();  // its message runs just after the paint
            channel.port1.onmessage = () => resolve(performance.now() - event.timeStamp);
            channel.port2.postMessage(0);
        };
        requestAnimationFrame(frame);
    }, { once: true, capture: true }));
}"""

INTERACT = """
import ipywidgets, matplotlib.pyplot as plt, networkx as nx
pos = cl.layout(G)
@ipywidgets.interact(moved=(0, len(G) - 1))
def redraw(moved=0):
    nx.draw(G, pos, node_color=[i == moved for i in range(len(G))], node_size=10_000 / len(G))
    plt.show()
"""


def to_paint(page, event, selector, action):
    page.wait_for_timeout(120)
    page.evaluate(ARM, [event, selector])
    action()
    return page.evaluate("window.painted")


def interact_redraw(lab, page, setup, repeats=15):
    """The peer: milliseconds for `interact` with `nx.draw`, on the graph G that `setup` makes."""
    lab.run(page, setup + INTERACT)
    page.wait_for_selector(".widget-output img")
    page.locator(".noUi-handle").focus()
    return median(
        to_paint(page, "keydown", ".widget-output img", lambda: page.keyboard.press("ArrowRight"))
        for _ in range(repeats)
    )
