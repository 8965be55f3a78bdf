// A layered drawing after Sugiyama, Tagawa and Toda (1981). A long arrow runs in a lane through each layer that it
// passes, so that none runs behind a box. Arrows to the same box share their lanes.

import { sum } from "../base/dom.js";
import { assignLayers, BOX_GAP, lowerEnd, mean, untangle, upperEnd } from "./layers.js";
import { isLoose } from "./order.js";

const LANE_GAP = 14;
const MARGIN = 8;
const CROSSING_COST = 150; // in pixels of sideways travel

// Each node's least distance from the left edge of its layer.
function packed(layer) {
  let edge = 0;
  return layer.map((node, index) => {
    if (index) edge += node.width && layer[index - 1].width ? BOX_GAP : LANE_GAP;
    edge += node.width;
    return edge - node.width / 2;
  });
}

const packedWidth = (layer) => (layer.length ? packed(layer).at(-1) + layer.at(-1).width / 2 : 0);

// Puts nodes as near to their neighbours as order and gaps allow, by pooling runs that would overlap.
function align(layer, width) {
  const offsets = packed(layer);
  const runs = [];
  for (const [index, node] of layer.entries()) {
    const wish = mean([...node.above, ...node.below], (other) => other.x, node.x);
    let run = { total: wish - offsets[index], count: 1 };
    while (runs.length && runs.at(-1).total / runs.at(-1).count > run.total / run.count) {
      const last = runs.pop();
      run = { total: last.total + run.total, count: last.count + run.count };
    }
    runs.push(run);
  }
  const slack = width - packedWidth(layer);
  const shifts = runs.flatMap((run) => Array(run.count).fill(Math.max(0, Math.min(slack, run.total / run.count))));
  for (const [index, node] of layer.entries()) node.x = offsets[index] + shifts[index];
}

// Where an arrow meets a node: a box's arrows are spread along its side, in the order of their other ends.
function port(node, side, chain, chains) {
  if (!node.width) return node.x;
  const [own, next] = side === "below" ? [0, 1] : [-1, -2];
  const ends = new Set(chains.filter((other) => other.at(own) === node).map((other) => other.at(next)));
  // Of two arrows between the same boxes, the one that points back takes the lower side.
  const lean = (other) => (other.back && other.at(next).width ? 0.001 * (other[0].x > other.at(-1).x || -1) : 0);
  const wishes = chains.filter((other) => other.at(own) === node).map((other) => other.at(next).x + lean(other));
  const places = [...new Set(wishes)].sort((a, b) => a - b);
  const step = Math.min(24, (node.width - 16) / places.length);
  const slack = (node.width - 16 - step * places.length) / 2;
  const shift = Math.max(-slack, Math.min(slack, (mean([...ends], (end) => end.x) - node.x) / 2));
  return node.x + shift + step * (places.indexOf(chain.at(next).x + lean(chain)) - (places.length - 1) / 2);
}

function pathOf(chain, chains, pointsUp) {
  const points = chain.flatMap((node, index) => [
    ...(index ? [[port(node, "above", chain, chains), node.y]] : []),
    ...(index < chain.length - 1 ? [[port(node, "below", chain, chains), node.y + node.height]] : []),
  ]);
  if (pointsUp) points.reverse();
  const tip = [...points.at(-1)];
  points.at(-1)[1] += pointsUp ? 8 : -8; // the line ends where its head begins
  const steps = points.slice(1).map(([x, y], index) => {
    const [lastX, lastY] = points[index];
    return `C${lastX},${(lastY + y) / 2} ${x},${(lastY + y) / 2} ${x},${y}`;
  });
  const base = points.at(-1)[1];
  return { line: `M${points[0]}${steps.join("")}`, head: `M${tip}L${tip[0] - 4.5},${base}H${tip[0] + 4.5}Z` };
}

// The boxes and lanes of each layer, and for each arrow the nodes that it passes, from the top down.
function layeredGraph(layerOf, widths, arrows) {
  const layers = Array.from({ length: Math.max(...layerOf) + 1 }, () => []);
  const known = new Map();
  function nodeAt(layer, key, width) {
    if (!known.has(key)) {
      known.set(key, { width, above: [], below: [] });
      layers[layer].push(known.get(key));
    }
    return known.get(key);
  }
  const nodes = widths.map((width, box) => nodeAt(layerOf[box], box, width));
  const chains = arrows.map((arrow) => {
    const [top, bottom] = [upperEnd(arrow), lowerEnd(arrow)];
    const chain = [nodes[top]];
    for (let layer = layerOf[top] + 1; layer <= layerOf[bottom]; layer++) {
      const lane = `${layer} ${arrow.to} ${arrow.back} ${isLoose(arrow)}`;
      const node = layer === layerOf[bottom] ? nodes[bottom] : nodeAt(layer, lane, 0);
      if (!node.above.includes(chain.at(-1))) {
        node.above.push(chain.at(-1));
        chain.at(-1).below.push(node);
      }
      chain.push(node);
    }
    return Object.assign(chain, { back: arrow.back });
  });
  return { layers, nodes, chains };
}

// Sets each node's x. Returns how far the arrows travel sideways.
function spreadOut(layers, room) {
  const width = Math.max(room - 2 * MARGIN, ...layers.map(packedWidth));
  for (const layer of layers) {
    for (const [index, offset] of packed(layer).entries()) layer[index].x = offset + (width - packedWidth(layer)) / 2;
  }
  for (let sweep = 0; sweep < 12; sweep++) {
    for (const layer of sweep % 2 ? layers.toReversed() : layers) align(layer, width);
  }
  return sum(layers.flat(), (node) => sum(node.below, (other) => Math.abs(node.x - other.x)));
}

// The clearest of several starts, which are shuffled the same way every time.
function arranged(layers, room) {
  let seed = 1;
  function shuffled(layer) {
    for (const node of layer) {
      seed = (seed * 48271) % 2147483647;
      node.pull = seed;
    }
    return layer.toSorted((a, b) => a.pull - b.pull);
  }
  const starts = Array.from({ length: layers.flat().length > 80 ? 2 : 12 }, () => {
    const [order, crossings] = untangle(layers.map(shuffled));
    return { order, cost: CROSSING_COST * crossings + spreadOut(order, room) };
  });
  const { order } = starts.reduce((best, start) => (start.cost < best.cost ? start : best));
  spreadOut(order, room);
  return order;
}

// Positions for boxes of `widths` and one `height`, in about `room` pixels, and a path for each arrow.
export function layOut(order, widths, height, arrows, undrawn, room) {
  const { layers, nodes, chains } = layeredGraph(
    assignLayers(order, widths, arrows, undrawn, room - 4 * LANE_GAP),
    widths,
    arrows,
  );
  const all = arranged(layers, room).flat();
  const left = Math.min(...all.map((node) => node.x - node.width / 2));
  for (const node of all) node.x += MARGIN - left;
  let y = MARGIN;
  for (const layer of layers.filter((each) => each.length)) {
    for (const node of layer) Object.assign(node, { y, height });
    // Arrows that travel far sideways need more height to stay apart.
    const travel = layer.flatMap((node) => node.below.map((other) => Math.abs(node.x - other.x)));
    y += height + (travel.length ? Math.round(Math.min(76, 34 + Math.max(...travel) / 14)) : BOX_GAP);
  }
  return {
    nodes,
    paths: chains.map((chain, index) => pathOf(chain, chains, arrows[index].back)),
    width: Math.max(...all.map((node) => node.x + node.width / 2)) + MARGIN,
    height: y - BOX_GAP + MARGIN,
  };
}
