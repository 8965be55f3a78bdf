// Orders boxes so that users come before what they use, and only arrows inside a cycle point back.

import { sum } from "../base/dom.js";

function reachability(weights) {
  const reaches = weights.map((row, from) => row.map((weight, to) => weight > 0 || from === to));
  for (const [via, onward] of reaches.entries()) {
    for (const row of reaches) if (row[via]) for (const [to, isReached] of onward.entries()) row[to] ||= isReached;
  }
  return reaches;
}

// Moves one box at a time to the place where least weight points back, until no move helps.
function sifted(members, weights) {
  const lead = (a, b) => weights[a][b] - weights[b][a];
  const balance = (box) => sum(members, (other) => lead(box, other));
  let order = members.toSorted((a, b) => balance(b) - balance(a));
  for (let improved = true; improved; ) {
    improved = false;
    for (const box of members) {
      const others = order.filter((other) => other !== box);
      const costs = [0];
      for (const other of others) costs.push(costs.at(-1) + lead(box, other));
      const best = costs.indexOf(Math.min(...costs));
      if (costs[best] < costs[order.indexOf(box)]) {
        order = others.toSpliced(best, 0, box);
        improved = true;
      }
    }
  }
  return order;
}

// Returns the boxes' numbers in order, in blocks: a block of several boxes is a cycle. Marks the arrows that point
// `back`. A box of leftovers is no unit of the design, so it comes last and is in no cycle.
export function orderBoxes(groups, arrows) {
  const boxes = [...groups.keys()];
  const isMixed = (box) => ["rest", "outside"].includes(groups[box].kind);
  const weights = boxes.map(() => boxes.map(() => 0));
  for (const { from, to, firm, tolerated } of arrows) {
    weights[from][to] = isMixed(from) || isMixed(to) ? 0 : firm + tolerated;
  }
  const reaches = reachability(weights);
  const cycles = boxes.map((box) => boxes.filter((other) => reaches[box][other] && reaches[other][box]));
  const reached = ([box]) => (isMixed(box) ? 0 : sum(reaches[box], Number));
  const blocks = cycles
    .filter((members, box) => members[0] === box)
    .sort((a, b) => reached(b) - reached(a))
    .map((members) => sifted(members, weights));
  const order = blocks.flat();
  for (const arrow of arrows) {
    arrow.back = order.indexOf(arrow.from) > order.indexOf(arrow.to);
    arrow.closesCycle = arrow.back && arrow.firm > 0 && weights[arrow.from][arrow.to] > 0;
  }
  return blocks;
}

// Whether it could make no cycle in any language.
export const isLoose = (arrow) => !arrow.firm && !arrow.tolerated;

// The arrows that tell the most: each box's heaviest way out and in, and the heaviest that close a cycle.
export function strongestArrows(boxes, arrows) {
  const count = boxes.length;
  const budget = Math.max(15, Math.round(1.3 * count));
  if (arrows.length <= budget) return arrows;
  const leaves = (arrow) => boxes[arrow.to].kind === "outside";
  const heaviest = arrows.toSorted((a, b) => leaves(a) - leaves(b) || b.pairs - a.pairs || b.uses - a.uses);
  const forward = heaviest.filter((arrow) => !arrow.back);
  const chosen = new Set(heaviest.filter((arrow) => arrow.closesCycle).slice(0, 3));
  const touches = (box) => (arrow) => arrow.from === box || arrow.to === box;
  for (let box = 0; box < count; box++) {
    chosen.add(
      forward.find((arrow) => arrow.from === box) ?? forward.find(touches(box)) ?? heaviest.find(touches(box)),
    );
  }
  chosen.delete(undefined);
  for (const arrow of forward) if (chosen.size < budget) chosen.add(arrow);
  return [...chosen];
}
