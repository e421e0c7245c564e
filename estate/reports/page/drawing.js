// The picture on its canvas: what is in view, and what is under the pointer.

class Drawing {
  /** `state` says what to draw: see `Explorer`. */
  constructor(canvas, graph, state) {
    Object.assign(this, { canvas, graph, state, pen: canvas.getContext("2d"), colours: new Map() });
    this.bySize = graph.nodes.toSorted((a, b) => b.radius - a.radius);
    this.heaviest = graph.edges.reduce((most, edge) => Math.max(most, edge.weight), 1);
    new ResizeObserver(() => this.fit()).observe(canvas);
    matchMedia("(prefers-color-scheme: dark)").onchange = () => { this.colours.clear(); this.paint(); };
  }

  /** A canvas cannot read the page's variables, so an element resolves them. */
  colour(name) {
    if (!this.colours.has(name)) {
      const probe = this.canvas.appendChild(document.createElement("i"));
      probe.className = name;
      probe.style.color = `var(--tone, var(--${name}))`;
      this.colours.set(name, getComputedStyle(probe).color);
      probe.remove();
    }
    return this.colours.get(name);
  }

  fit(discs = [...this.graph.nodes, ...this.graph.regions]) {
    const { clientWidth: width, clientHeight: height } = this.canvas;
    const edge = (axis, sign) => sign * discs.reduce((far, d) => Math.max(far, sign * d[axis] + d.radius), -Infinity);
    const [left, right, top, bottom] = [edge("x", -1), edge("x", 1), edge("y", -1), edge("y", 1)];
    this.scale = Math.min((width - 80) / (right - left), (height - 56) / (bottom - top), 4);
    this.x = width / 2 - (this.scale * (left + right)) / 2;
    this.y = height / 2 - (this.scale * (top + bottom)) / 2;
    this.paint();
  }

  zoom(factor, x = this.canvas.clientWidth / 2, y = this.canvas.clientHeight / 2) {
    factor = Math.min(Math.max(this.scale * factor, 0.02), 12) / this.scale;
    this.scale *= factor;
    this.pan((this.x - x) * (factor - 1), (this.y - y) * (factor - 1));
  }

  pan(x, y) {
    this.x += x;
    this.y += y;
    this.paint();
  }

  place({ x, y }) {
    return [x * this.scale + this.x, y * this.scale + this.y];
  }

  /** The node at a point, or else an edge that has sentences behind it. */
  at(x, y) {
    const gap = (node) => Math.hypot(this.place(node)[0] - x, this.place(node)[1] - y) - node.radius * this.scale;
    const node = this.graph.nodes.reduce((a, b) => (gap(b) < gap(a) ? b : a));
    if (gap(node) < 5) return node;
    return this.graph.edges.find((edge) => {
      if (!edge.quotes.length || !this.state.weight(edge)) return false;
      const [[ax, ay], [bx, by]] = [this.place(edge.source), this.place(edge.target)];
      const along = ((x - ax) * (bx - ax) + (y - ay) * (by - ay)) / ((bx - ax) ** 2 + (by - ay) ** 2);
      return along > 0 && along < 1 && Math.hypot(ax + along * (bx - ax) - x, ay + along * (by - ay) - y) < 4;
    });
  }

  paint() {
    this.frame ||= requestAnimationFrame(() => {
      this.frame = 0;
      const { canvas, pen } = this;
      canvas.width = canvas.clientWidth * devicePixelRatio;
      canvas.height = canvas.clientHeight * devicePixelRatio;
      pen.scale(devicePixelRatio, devicePixelRatio);
      const seen = this.bySize.filter((node) => this.inView(node));
      for (const region of this.graph.regions) this.disc(region, region.radius, "ground");
      this.edges();
      this.nodes(seen);
      this.labels(seen);
    });
  }

  inView(node) {
    const [x, y] = this.place(node);
    return x > -50 && y > -50 && x < this.canvas.width / devicePixelRatio + 50 && y < this.canvas.height / devicePixelRatio + 50;
  }

  disc(centre, radius, colour) {
    this.pen.fillStyle = this.colour(colour);
    this.pen.beginPath();
    this.pen.arc(...this.place(centre), Math.max(radius * this.scale, 1), 0, 2 * Math.PI);
    this.pen.fill();
  }

  edges() {
    const { pen, state } = this;
    const line = (edge, colour, width) => {
      pen.strokeStyle = this.colour(colour);
      pen.lineWidth = width;
      pen.beginPath();
      pen.moveTo(...this.place(edge.source));
      pen.lineTo(...this.place(edge.target));
      pen.stroke();
    };
    const width = (edge) => 1 + (3 * Math.max(state.weight(edge) - 1, 0)) / this.heaviest;
    pen.globalAlpha = state.lit.size ? 0.25 : 0.7;
    // From afar, lines would hide the nodes.
    for (const edge of this.scale > 0.8 || this.graph.nodes.length < 200 ? this.graph.edges : []) {
      if (state.weight(edge) && (this.inView(edge.source) || this.inView(edge.target))) line(edge, "edge", width(edge));
    }
    pen.globalAlpha = 0.8;
    for (const edge of state.litEdges) line(edge, "accent", width(edge));
  }

  nodes(seen) {
    for (const node of seen) {
      this.pen.globalAlpha = this.state.isLit(node) ? 1 : 0.15;
      if (node === this.state.chosen) this.disc(node, this.state.radius(node) + 3 / this.scale, "ink");
      this.disc(node, this.state.radius(node), this.state.colour(node));
    }
    this.pen.globalAlpha = 1;
  }

  /** As many as fit without touching: the chosen node's, the regions', then the largest nodes'. */
  labels(seen) {
    const { pen, state } = this;
    const taken = [];
    const family = getComputedStyle(this.canvas).fontFamily;
    Object.assign(pen, { textAlign: "center", textBaseline: "top", lineWidth: 3, lineJoin: "round" });
    Object.assign(pen, { strokeStyle: this.colour("paper"), fillStyle: this.colour("ink") });
    const write = (disc, font, down, lines) => {
      pen.font = `${font} ${family}`;
      const [x, y] = [this.place(disc)[0], this.place(disc)[1] + down];
      const half = Math.max(...lines.map((line) => pen.measureText(line).width)) / 2 + 3;
      const bottom = y + 13 * lines.length;
      if (taken.some((box) => Math.abs(box.x - x) < box.half + half && y < box.bottom && box.y < bottom)) return;
      taken.push({ x, y, half, bottom });
      lines.forEach((line, at) => {
        pen.strokeText(line, x, y + 13 * at);
        pen.fillText(line, x, y + 13 * at);
      });
    };
    const below = (node) => state.radius(node) * this.scale + 3;
    if (state.chosen?.label) write(state.chosen, "600 12px", below(state.chosen) + 2, folded(state.chosen.label, 18, 2));
    for (const region of this.graph.regions) {
      // No wider than its disc, so that it leaves room for its neighbours' names.
      pen.font = `600 12px ${family}`;
      const label = clipped(pen, region.label, Math.max(2 * (region.radius + 5) * this.scale, 44));
      write(region, "600 12px", -region.radius * this.scale - 15, [label]);
    }
    const lit = seen.filter((node) => state.isLit(node) && state.radius(node));
    for (const node of lit.length < 200 ? lit : []) write(node, "12px", below(node), folded(node.label, 15, 2));
  }
}

/** As much of a text as the pen can write in so many pixels. */
function clipped(pen, text, width) {
  let shown = text;
  for (let end = text.length - 1; pen.measureText(shown).width > width; end--) shown = `${text.slice(0, end).trimEnd()}…`;
  return shown;
}

/** A text in at most so many lines, of about `width` characters. */
function folded(text, width, most) {
  const lines = [];
  for (const word of text.split(" ")) {
    if (lines.length === most || lines.at(-1)?.length + word.length < width) lines.push(`${lines.pop()} ${word}`);
    else lines.push(word);
  }
  return lines.map((line) => (line.length > width + 3 ? `${line.slice(0, width + 1).trimEnd()}…` : line));
}
