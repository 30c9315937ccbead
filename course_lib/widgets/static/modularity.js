// Q and ΔQ, as in methods/modularity.py. A test holds the two to the same values.

export class Network {
  constructor({ edges, loops }) {
    Object.assign(this, { edges, loops });
    this.links = loops.map(() => []);
    this.degree = loops.map((weight) => 2 * weight);
    for (const [u, v, weight] of edges) {
      this.links[u].push([v, weight]);
      this.links[v].push([u, weight]);
      this.degree[u] += weight;
      this.degree[v] += weight;
    }
    this.m = this.degree.reduce((sum, k) => sum + k, 0) / 2;
    this.weighted = edges.some(([, , weight]) => weight !== 1);
  }
}

export class Partition {
  /** Node i is in community labels[i]. */
  constructor(network, labels, resolution) {
    Object.assign(this, { network, labels: [...labels], resolution });
    this.communities = new Map();
    labels.forEach((c, i) => {
      if (!this.communities.has(c)) this.communities.set(c, { members: [], L: 0, D: 0 });
      const community = this.communities.get(c);
      community.members.push(i);
      community.L += network.loops[i];
      community.D += network.degree[i];
    });
    for (const [u, v, weight] of network.edges) {
      if (labels[u] === labels[v]) this.communities.get(labels[u]).L += weight;
    }
    this.q = 0;
    for (const community of this.communities.values()) {
      community.observed = community.L / network.m;
      community.expected = resolution * (community.D / (2 * network.m)) ** 2;
      this.q += community.observed - community.expected;
    }
  }

  /** The weight of node i's edges into each community that it touches. */
  linksFrom(i) {
    const weights = new Map();
    for (const [j, weight] of this.network.links[i]) {
      weights.set(this.labels[j], (weights.get(this.labels[j]) ?? 0) + weight);
    }
    return weights;
  }

  /** Node i's edges into community c, as pairs. */
  edgesInto(i, c) {
    return this.network.links[i].filter(([j]) => this.labels[j] === c).map(([j]) => [i, j]);
  }

  /** ΔQ for node i, standing alone, joining community c; with the numbers that went into it. */
  joinGain(i, c, links) {
    const { m, degree } = this.network;
    const kIn = links.get(c) ?? 0;
    const D = (this.communities.get(c)?.D ?? 0) - (this.labels[i] === c ? degree[i] : 0);
    return { kIn, D, gain: (kIn - this.resolution * degree[i] * (D / (2 * m))) / m };
  }

  deltaQ(node, target, links = this.linksFrom(node)) {
    const source = this.labels[node];
    const [from, to] = [this.joinGain(node, source, links), this.joinGain(node, target, links)];
    const [leave, join] = [-from.gain, to.gain];
    return { node, source, target, from, to, leave, join, total: leave + join };
  }

  /** The move that raises Q most, or null. `fresh` is a label that no community has. */
  bestMove(fresh) {
    let best = null;
    this.labels.forEach((_, i) => {
      const links = this.linksFrom(i);
      // A community that i has no edge to is never better than a new one.
      for (const c of [...links.keys(), fresh]) {
        const move = this.deltaQ(i, c, links);
        if (move.total > (best?.total ?? 0) + 1e-12) best = move;
      }
    });
    return best;
  }
}
