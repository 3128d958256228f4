/** @import { Status } from '../answers.js' */
import { get } from '../api.js';
import { count, rounded, sentence } from '../format.js';
import { html, nothing } from '../lib/lit-html.js';
import { plot } from '../plot.js';
import { mayForAllNames } from '../session.js';
import { card, loaded, notice, toneOf } from '../ui.js';
import { cityMap } from './city-map.js';
import { cityParts } from './city-parts.js';
import { describeTail, tailsOf } from './set-aside.js';

/** @typedef {{time: string, events: number, replies: number} & {[measure in `${'request' | 'commit'}_p${50 | 99}_millis`]?: number}} Sample */
/** @typedef {Exclude<keyof Sample, 'time'>} Measure */

const EVERY_MILLIS = 1000;

export const overview = () => html`
  ${card(
    'Cities and Sets',
    loaded(async () => deployment(await get('status')), EVERY_MILLIS),
  )}
  ${mayForAllNames('read', 'operate') ? traffic() : nothing}
`;

/** @param {Status} status */
const deployment = (status) => html`
  ${tailsOf(status).map(tailNotice)} ${notices(status)} ${cityMap(status)}
  <h3>Inside ${status.city}, as ${status.node} sees it</h3>
  ${cityParts(status)}
`;

/** @param {import('./set-aside.js').Tail} tail */
const tailNotice = (tail) =>
  tail.handled
    ? nothing
    : notice('bad', html`${describeTail(tail)} <a href="#/failover">See them, and what to do</a>.`);

/** All that an operator should know of before looking closer. @param {Status} status */
const notices = ({ cities, sets, routes, outward_calls: outward }) => [
  cities.filter(({ state }) => state === 'down').map(({ city }) => notice('bad', `Every node of ${city} is down.`)),
  sets.map(({ set, waiting }) => waiting && notice('bad', sentence(`the Set ${set} waits: ${waiting}`))),
  sets.map(
    ({ set, pending_move: to }) =>
      to && notice('warn', html`A move of the Set ${set} to ${to} is pending. See <a href="#/failover">Failover</a>.`),
  ),
  routes
    .filter(({ route, state }) => route.startsWith('line:') && state !== 'healthy')
    .map(({ route, state, override }) =>
      notice(
        toneOf(state),
        sentence(`the bank ${route.replace(':', ' ')} is ${state}${override ? ` (${override})` : ''}`),
      ),
    ),
  outward.paused ? notice('warn', 'Calls to banks and merchants are paused. End that with twinbook resume.') : nothing,
];

function traffic() {
  /** @type {Sample[]} */
  let samples = [];
  /** @param {string} title @param {[string, Measure][]} lines @param {(value: number) => string} show */
  const live = (title, lines, show) => {
    const shown = lines.map(([name, measure]) => ({
      name,
      show: (/** @type {number} */ index) => {
        const value = samples[index]?.[measure];
        return value === undefined ? '–' : show(value);
      },
    }));
    const { element, draw } = plot(title, shown);
    return () => {
      draw(
        samples.map((sample) => sample.time),
        lines.map(([, measure]) => samples.map((sample) => sample[measure] ?? null)),
      );
      return card(title, element);
    };
  };
  const throughput = live(
    'Throughput, per second',
    [
      ['Events', 'events'],
      ['Replies here', 'replies'],
    ],
    count,
  );
  const latencies = [
    live(
      'Requests to this node, in ms',
      [
        ['p50', 'request_p50_millis'],
        ['p99', 'request_p99_millis'],
      ],
      rounded,
    ),
    live(
      'Commits of this node, in ms',
      [
        ['p50', 'commit_p50_millis'],
        ['p99', 'commit_p99_millis'],
      ],
      rounded,
    ),
  ];
  return loaded(async () => {
    ({ samples } = await /** @type {Promise<{samples: Sample[]}>} */ (get('traffic')));
    return html`${throughput()}
      <div class="pair">${latencies.map((drawn) => drawn())}</div>`;
  }, EVERY_MILLIS);
}
