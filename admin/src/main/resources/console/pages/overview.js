/** @import { Status } from '../answers.js' */
import { get } from '../api.js';
import { count, plural, rounded, sentence } from '../format.js';
import { html, nothing } from '../lib/lit-html.js';
import { plot } from '../plot.js';
import { badge, card, loaded, notice } from '../ui.js';
import { cityMap } from './city-map.js';

/** @typedef {{time: string, events: number, replies: number, request_millis?: number, commit_millis?: number}} Sample */
/** @typedef {Exclude<keyof Sample, 'time'>} Measure */

const EVERY_MILLIS = 1000;

export const overview = () => html`
  ${card(
    'Cities and Sets',
    loaded(async () => deployment(await get('status')), EVERY_MILLIS),
  )}
  ${traffic()}
`;

/** @param {Status} status */
const deployment = (status) => html`
  ${status.sets.map(({ set, waiting }) => (waiting ? notice('bad', sentence(`the Set ${set} waits: ${waiting}`)) : nothing))}
  ${status.outward_calls.paused ? notice('warn', 'Calls to banks and merchants are paused. End that with twinbook resume.') : nothing}
  ${cityMap(status)}
  <h3>Inside ${status.city}, as ${status.node} sees it</h3>
  <ol class="chain">
    ${chain(status)}
  </ol>
`;

/** The way of an event through one city. @param {Status} status */
function chain({ nodes, overload, relay, projections, cache }) {
  /** @param {string} name @param {string | undefined} problem @param {string} detail */
  const part = (name, problem, detail) =>
    html`<li><b>${name}</b> ${problem ? badge('trouble', 'bad') : badge('ok')}<small>${problem ?? detail}</small></li>`;
  /** @param {string} name @param {string} store @param {string} [problem] */
  const copy = (name, store, problem) => {
    const feeds = projections.stores.filter((feed) => feed.store === store);
    const lag = feeds.reduce((sum, feed) => sum + feed.lag, 0);
    return part(
      name,
      problem ?? feeds.find((feed) => feed.problem)?.problem ?? projections.problem,
      feeds.length ? `${plural(lag, 'event')} behind` : 'not fed by this node',
    );
  };
  const down = nodes.filter((node) => !node.up).map((node) => `${node.node} is down`);
  return [
    part('Nodes', down.join(', ') || (overload.strained ? 'this node sheds load' : undefined), `${nodes.length} up`),
    part('Kafka', relay.problem, 'relayed from the log'),
    copy('Redis', 'redis', cache.problem),
    copy('SQL tables', 'sql'),
  ];
}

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
  const plots = [
    live(
      'Throughput, per second',
      [
        ['Events', 'events'],
        ['Replies here', 'replies'],
      ],
      count,
    ),
    live(
      'Mean latency of this node, in ms',
      [
        ['Request', 'request_millis'],
        ['Commit', 'commit_millis'],
      ],
      rounded,
    ),
  ];
  return loaded(async () => {
    ({ samples } = await /** @type {Promise<{samples: Sample[]}>} */ (get('traffic')));
    return html`<div class="pair">${plots.map((drawn) => drawn())}</div>`;
  }, EVERY_MILLIS);
}
