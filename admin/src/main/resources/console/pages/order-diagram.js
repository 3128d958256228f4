// The node says which moves are legal; this file only says where each state is drawn.
import { words } from '../format.js';
import { html, nothing, svg } from '../lib/lit-html.js';

/** @typedef {{from: string, to: string, move: string}} Move */

const HALF_WIDTH = 52;
const HALF_HEIGHT = 18;
/** @type {Record<string, [number, number]>} */
const PLACES = {
  cancelled: [56, 130],
  created: [250, 130],
  paying: [430, 24],
  paid: [500, 130],
  refunded: [645, 212],
  closed: [890, 130],
};
/** How far an arrow bends to its left, where a straight one would meet another. @type {Record<string, number>} */
const BENDS = { 'created paying': 30, 'paying created': 30, 'created closed': -290 };

/** @param {Move[]} moves @param {string[]} states those that the order has been in, the present one last */
export function orderDiagram(moves, states) {
  const present = states.at(-1);
  const arrows = moves.map((move) =>
    arrow(
      move,
      states.some((state, i) => state === move.to && states[i - 1] === move.from),
    ),
  );
  const boxes = Object.entries(PLACES).map(
    ([state, [x, y]]) => svg`<g class="state ${state === present ? 'present' : states.includes(state) ? 'taken' : ''}">
      <rect x=${x - HALF_WIDTH} y=${y - HALF_HEIGHT} width=${2 * HALF_WIDTH} height=${2 * HALF_HEIGHT} rx=${HALF_HEIGHT} />
      <text x=${x} y=${y}>${state}</text>
    </g>`,
  );
  return html`<svg class="diagram" viewBox="0 0 950 298" role="img" aria-label="States so far: ${states.join(', ')}">
    ${arrows}${boxes}
  </svg>`;
}

/** @param {Move} move @param {boolean} taken */
function arrow({ from, to, move }, taken) {
  const [start, end] = [PLACES[from], PLACES[to]];
  if (!start || !end || from === to) return nothing;
  const [dx, dy] = [end[0] - start[0], end[1] - start[1]];
  const bend = (BENDS[`${from} ${to}`] ?? 0) / Math.hypot(dx, dy);
  const [cx, cy] = [start[0] + dx / 2 + dy * bend, start[1] + dy / 2 - dx * bend];
  const [x1, y1] = rim(start, cx, cy);
  const [x2, y2] = rim(end, cx, cy);
  const degrees = (Math.atan2(y2 - cy, x2 - cx) * 180) / Math.PI;
  return svg`<g class="move ${taken ? 'taken' : ''}">
    <path d="M${x1} ${y1}Q${cx} ${cy} ${x2} ${y2}" />
    <polygon points="0,0 -9,-4.5 -9,4.5" transform="translate(${x2} ${y2}) rotate(${degrees})" />
    <text x=${(x1 + 2 * cx + x2) / 4} y=${(y1 + 2 * cy + y2) / 4}>${words(move)}</text>
  </g>`;
}

/** Where the line from a box's centre to a point leaves it. @param {[number, number]} centre @param {number} x @param {number} y @returns {[number, number]} */
function rim([cx, cy], x, y) {
  const share = Math.min((HALF_WIDTH + 2) / Math.abs(x - cx), (HALF_HEIGHT + 2) / Math.abs(y - cy));
  return [cx + (x - cx) * share, cy + (y - cy) * share];
}
