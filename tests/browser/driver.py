"""Reading and working a displayed panel as a person does: by what is drawn, with mouse and keys."""

import time

import numpy as np

CY = "root.querySelectorAll('.custom-widget')[side]._cyreg.cy"

EDGES = """cy.edges().map((e) => ({
    source: e.source().id(), target: e.target().id(), colour: e.style("line-color"),
    ends: [e.style("source-arrow-shape"), e.style("target-arrow-shape")],
    fills: [e.style("source-arrow-fill"), e.style("target-arrow-fill")],
    dash: e.style("line-style") === "solid" ? "" : e.style("line-dash-pattern"),
    opacity: Number(e.style("opacity")), label: e.style("label"),
    chosen: Number(e.style("underlay-opacity")) > 0, path: e[0]._private.rscratch.allpts,
}))"""
NODES = """Object.fromEntries(cy.nodes().map((n) => [n.id(), {
    ...n.position(), w: n.width(), h: n.height(), label: n.style("label"),
    opacity: Number(n.style("opacity")), onScreen: n.renderedPosition(),
    textWidth: n[0]._private.rscratch.labelWidth, border: n.style("border-style"),
}]))"""


def eventually(read, expected, seconds=20):
    """Wait until `read()` gives the expected value."""
    deadline = time.monotonic() + seconds
    while (found := read()) != expected and time.monotonic() < deadline:
        time.sleep(0.05)
    assert found == expected


def along(path, steps=40):
    """Points on a path as cytoscape strokes it: a line, or a chain of quadratic Béziers."""
    points = np.array(path[::2]) + 1j * np.array(path[1::2])
    t = np.linspace(0, 1, steps)
    if len(points) == 2:
        return np.linspace(*points, 10 * steps)
    pieces = zip(points[:-2:2], points[1::2], points[2::2], strict=True)
    return np.concatenate([(1 - t) ** 2 * a + 2 * t * (1 - t) * c + t**2 * b for a, c, b in pieces])


class Panel:
    def __init__(self, session, index=0, *, drawn=True):
        self.session, self.page = session, session.page
        self.root = self.page.locator(".cw-panel").nth(index)
        self.card = self.root.get_by_role("tabpanel", name="The chosen pair")
        self.dialog = self.root.locator("dialog")
        self.root.locator(".cw-tabs button").first.wait_for(state="attached")
        if drawn:
            self.wait_until_drawn()

    def wait_until_drawn(self, views=2):
        ready = """(root) => [...root.querySelectorAll('.custom-widget')]
            .filter((view) => view._cyreg?.cy?.nodes().length && view.clientWidth).length"""
        eventually(lambda: self.root.evaluate(ready), views, seconds=60)

    def cy(self, script, side=0):
        # Two frames, so that what is read has been rendered.
        frames = "await new Promise((r) => requestAnimationFrame(() => requestAnimationFrame(r)))"
        code = f"async (root, side) => {{ {frames}; const cy = {CY}; return {script} }}"
        return self.root.evaluate(code, side)

    def edges(self, side):
        return self.cy(EDGES, side)

    def arcs(self, side):
        return {(edge["source"], edge["target"]) for edge in self.edges(side)}

    def colours(self, side):
        return {(edge["source"], edge["target"]): edge["colour"] for edge in self.edges(side)}

    def nodes(self, side=0):
        return self.cy(NODES, side)

    def positions(self, side=0):
        return {name: (node["x"], node["y"]) for name, node in self.nodes(side).items()}

    def crossings(self, side):
        """The edges that, as drawn, pass through a node that is not one of their ends."""
        nodes, found = self.nodes(side), []
        for edge in self.edges(side):
            points = along(edge["path"])
            for name, n in nodes.items():
                near = (abs(points.real - n["x"]) < n["w"] / 2 + 1) & (
                    abs(points.imag - n["y"]) < n["h"] / 2 + 1
                )
                if near.any() and name not in (edge["source"], edge["target"]):
                    found.append((edge["source"], edge["target"], name))
        return found

    def view(self, side):
        return self.root.locator(".custom-widget").nth(side)

    def on_page(self, point, side):
        self.view(side).scroll_into_view_if_needed()
        zoom, pan = self.cy("[cy.zoom(), cy.pan()]", side)
        box = self.view(side).bounding_box()
        return box["x"] + pan["x"] + zoom * point.real, box["y"] + pan["y"] + zoom * point.imag

    def node_point(self, name, side=0):
        return self.on_page(complex(*self.positions(side)[name]), side)

    def edge_point(self, source, target, side):
        """The point of an edge that lies farthest from the other edges."""
        paths = {(e["source"], e["target"]): along(e["path"]) for e in self.edges(side)}
        own = paths.pop((source, target))
        own = own[len(own) // 4 : -len(own) // 4]
        others = np.concatenate([*paths.values(), [1e9]])
        return self.on_page(own[abs(own[:, None] - others).min(axis=1).argmax()], side)

    def click_node(self, name, side=0):
        self.page.mouse.click(*self.node_point(name, side))

    def drag(self, start, by):
        self.page.mouse.move(*start)
        self.page.mouse.down()
        self.page.mouse.move(start[0] + by[0], start[1] + by[1], steps=6)
        self.page.mouse.up()

    def button(self, name):
        return self.root.get_by_role("button", name=name, exact=True)

    def copy_button(self):
        """This is the button under Edit that copies the graph on the right, whatever its name."""
        return self.root.locator(".cw-tool .cw-primary")

    def pick(self, name, side="Estimate"):
        self.root.get_by_role("combobox", name=side, exact=True).select_option(label=name)

    def settle(self):
        """Wait until the kernel has answered all that it was asked."""
        eventually(lambda: self.root.get_attribute("aria-busy"), "false")

    def open_tool(self, name, section=None):
        tab = self.root.get_by_role("tab", name=name, exact=True)
        self.settle()
        if tab.get_attribute("aria-selected") != "true":
            tab.click()
        body = self.root.get_by_role("tabpanel", name=name, exact=True)
        body.wait_for()
        if section:
            self.choose(section, name)
        return body

    def choose(self, label, tool="Adjust"):
        self.open_tool(tool).get_by_role("radio", name=label, exact=True).click()
        self.settle()

    def settings(self, name):
        """The unfolded row of a graph in the list."""
        if self.open_tool("Graphs").get_by_role("radio", name="List").count():
            self.choose("List", "Graphs")
        handle = self.button(f"Settings of {name}")
        if handle.get_attribute("aria-expanded") != "true":
            handle.click()
        self.settle()
        return handle.locator("..")

    def upload(self, files, button="Add graph files"):
        """`files` maps each name to its text or bytes."""
        listed = [
            {
                "name": name,
                "mimeType": "text/plain",
                "buffer": c.encode() if isinstance(c, str) else c,
            }
            for name, c in files.items()
        ]
        if button == "Add graph files":
            self.open_tool("Graphs")
        with self.page.expect_file_chooser() as chooser:
            self.button(button).click()
        chooser.value.set_files(listed)
        self.page.wait_for_timeout(100)
        self.settle()

    def download(self, control):
        """The name and the bytes of the file that a click on `control` gives."""
        with self.page.expect_download() as download:
            control.click()
        return download.value.suggested_filename, download.value.path().read_bytes()

    def notes(self):
        """The text of the routine notes, unfolded."""
        self.root.locator(".cw-notes > button").click()
        return self.root.get_by_role("note").inner_text()

    def caption(self):
        return self.root.locator(".cw-caption").inner_text()

    def notices(self, severity):
        return self.root.locator(f".cw-notices .cw-{severity}")

    def name_height(self):
        """In pixels on screen."""
        return self.cy("cy.zoom() * parseFloat(cy.nodes()[0].style('font-size'))")

    def in_sight(self, side=0):
        """The nodes whose centres are inside the view."""
        box = self.view(side).bounding_box()
        places = {name: node["onScreen"] for name, node in self.nodes(side).items()}
        return {
            n for n, p in places.items() if 0 < p["x"] < box["width"] and 0 < p["y"] < box["height"]
        }

    def titles(self):
        return self.root.locator(".cw-title > :first-child").all_text_contents()

    def legend(self):
        """The counts, by status, and the SHD."""
        script = """(root) => Object.fromEntries([...root.querySelectorAll('.cw-legend button')]
            .map((b) => [b.dataset.count, +b.lastChild.textContent.replace(/,/g, '')]))"""
        return self.root.evaluate(script)

    def wait_for_shd(self, shd):
        eventually(lambda: self.legend().get("shd"), shd)

    def dialog_scores(self):
        script = """(dialog) => Object.fromEntries([...dialog.querySelectorAll('[data-score]')]
            .map((b) => [b.dataset.score, b.textContent]))"""
        return self.dialog.evaluate(script)
