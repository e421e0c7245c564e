// The picture's controls, and the panel that tells of whatever is chosen.

function make(tag, content, properties = {}) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...[content].flat());
  return element;
}

/** The page carries each node and edge as an array, to keep a large map small. */
function unpack(graph) {
  graph.regions = graph.regions.map(([label, x, y, radius]) => ({ label, x, y, radius }));
  graph.nodes = graph.nodes.map(([label, x, y, radius, classes, facts, quotes = [], trend = []]) => (
    { label, x, y, radius, classes, facts, quotes, trend, edges: [] }));
  graph.edges = graph.edges.map(([a, b, out, back, weight = 0, quotes = [], trend = []]) => (
    { source: graph.nodes[a], target: graph.nodes[b], out, back, weight, quotes, trend }));
  for (const edge of graph.edges) for (const end of [edge.source, edge.target]) end.edges.push(edge);
  return graph;
}

class Explorer {
  colouring = 0;
  hidden = new Set();
  lit = new Set();
  litEdges = [];

  constructor(section) {
    const find = (selector) => section.querySelector(selector);
    this.graph = unpack(JSON.parse(find("script").textContent));
    this.drawing = new Drawing(find("canvas"), this.graph, this);
    [this.details, this.legend, this.search] = [find(".details"), find(".legend"), find("aside input")];
    const shares = this.graph.nodes.flatMap((node) => node.trend);
    this.perShare = this.drawing.bySize[0].radius / Math.sqrt(shares.reduce((a, b) => Math.max(a, b), 1e-9));

    this.search.oninput = () => this.choose();
    find("[name=in]").onclick = () => this.drawing.zoom(1.6);
    find("[name=out]").onclick = () => this.drawing.zoom(1 / 1.6);
    find("[name=fit]").onclick = () => this.drawing.fit();
    find("select").onchange = ({ target }) => this.colourBy(target.selectedIndex);
    find("[name=period]").oninput = ({ target }) => {
      this.period = target.valueAsNumber < this.graph.periods.length ? target.valueAsNumber : undefined;
      find("output").value = this.graph.periods[this.period] ?? "All time";
      this.choose(this.chosen);
    };
    this.follow(find("canvas"));
    this.colourBy(0);
  }

  follow(canvas) {
    let dragged = 0;
    canvas.onpointerdown = (event) => { dragged = 0; canvas.setPointerCapture(event.pointerId); };
    canvas.onpointermove = ({ buttons, movementX, movementY, offsetX, offsetY }) => {
      if (!buttons) return void (canvas.title = this.drawing.at(offsetX, offsetY)?.label ?? "");
      dragged += Math.hypot(movementX, movementY);
      this.drawing.pan(movementX, movementY);
    };
    canvas.onclick = (event) => dragged < 5 && this.choose(this.drawing.at(event.offsetX, event.offsetY));
    canvas.ondblclick = (event) => this.drawing.zoom(2.5, event.offsetX, event.offsetY);
    // A plain wheel goes on scrolling the page. Pinching arrives as a wheel with Ctrl.
    canvas.onwheel = (event) => {
      if (!event.ctrlKey && !event.metaKey) return;
      event.preventDefault();
      this.drawing.zoom(Math.exp(-event.deltaY / 200), event.offsetX, event.offsetY);
    };
  }

  colour(node) { return this.graph.colourings[this.colouring].legend[node.classes[this.colouring]][1]; }
  radius(node) { return this.period === undefined ? node.radius : Math.sqrt(node.trend[this.period]) * this.perShare; }
  weight(edge) { return this.period === undefined ? edge.weight : edge.weight && edge.trend[this.period]; }
  isLit(node) { return this.lit.size ? this.lit.has(node) : !this.hidden.has(node.classes[this.colouring]); }

  colourBy(index) {
    this.colouring = index;
    this.hidden.clear();
    const { legend } = this.graph.colourings[index];
    const entries = legend.map(([name, colour], at) => {
      const button = make("button", [make("i", [], { className: colour }), name], { ariaPressed: "true" });
      button.onclick = () => {
        button.ariaPressed = String(this.hidden.delete(at) || !this.hidden.add(at));
        this.choose();
      };
      return make("li", button);
    });
    this.legend.replaceChildren(...(legend.length > 12 ? [] : entries));
    this.choose(this.chosen);
  }

  /** A node, an edge, or with nothing, whatever the search finds. */
  choose(chosen) {
    this.chosen = chosen;
    this.litEdges = chosen ? chosen.edges ?? [chosen] : [];
    this.lit = new Set(this.litEdges.flatMap((edge) => [edge.source, edge.target]));
    if (chosen?.edges) this.lit.add(chosen);
    const content = !chosen ? this.found() : chosen.edges ? this.aboutNode(chosen) : this.aboutEdge(chosen);
    this.details.replaceChildren(...content);
    this.details.parentElement.scrollTop = 0;
    this.drawing.paint();
  }

  visit(node) {
    this.choose(node);
    if (this.graph.nodes.length > 150) this.drawing.fit([{ ...node, radius: 70 }]);
  }

  buttons(title, entries) {
    const items = entries.slice(0, 30).map(([label, onclick]) => make("li", make("button", label, { onclick })));
    const more = entries.length > items.length ? ` (${items.length} of ${entries.length.toLocaleString("en")})` : "";
    return [make("h3", title + more), make("ul", items)];
  }

  found() {
    const wanted = this.search.value.trim().toLowerCase();
    const nodes = this.drawing.bySize.filter((node) => this.isLit(node) && node.label.toLowerCase().includes(wanted));
    if (wanted) this.lit = new Set(nodes);
    const hint = `${this.graph.note} Drag to move; double-click, pinch or hold Ctrl and scroll to zoom.`;
    const clusters = this.graph.regions.map((region) => [region.label, () => this.drawing.fit([region])]);
    const regions = clusters.length && !wanted ? this.buttons("Clusters", clusters) : [];
    const title = !wanted ? "Largest" : nodes.length ? "Found" : "Nothing found";
    return [make("h2", "Explore"), make("small", hint), ...regions, ...this.buttons(title, nodes.map((node) => [node.label, () => this.visit(node)]))];
  }

  aboutNode(node) {
    const facts = node.facts.flatMap((fact, at) => (fact ? [make("dt", this.graph.facts[at]), make("dd", fact)] : []));
    const groups = Map.groupBy(node.edges, (edge) => (edge.source === node ? edge.out : edge.back));
    const neighbours = [...groups].flatMap(([title, edges]) => this.buttons(title, edges.map((edge) => {
      const other = edge.source === node ? edge.target : edge.source;
      return [other.label, () => (edge.quotes.length ? this.choose(edge) : this.visit(other))];
    })));
    return [make("h2", node.label), make("dl", facts), ...neighbours, ...this.quotes(node)];
  }

  aboutEdge(edge) {
    const ends = [edge.source, edge.target];
    const buttons = this.buttons("Between", ends.map((node) => [node.label, () => this.choose(node)]));
    return [make("h2", ends.map((node) => node.label).join(" and ")), ...buttons, ...this.quotes(edge)];
  }

  quotes({ quotes }) {
    const wanted = this.graph.periods[this.period];
    const blocks = quotes.map((at) => this.graph.quotes[at])
      .filter(([, , period]) => !wanted || period === wanted)
      .map(([text, origin, period, tone = ""]) => (
        make("blockquote", [text, make("small", [origin, period].filter(Boolean).join(" · "))], { className: tone })));
    return blocks.length ? [make("h3", `Sentences (${blocks.length})`), ...blocks] : [];
  }
}

for (const section of document.querySelectorAll(".picture")) new Explorer(section);
