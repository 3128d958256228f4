// The servers and copies inside the node's own city, in the order in which an event reaches them.
/** @import { City, Status } from '../answers.js' */
import { plural } from '../format.js';
import { html, nothing } from '../lib/lit-html.js';
import { badge } from '../ui.js';

/** @typedef {{state: string, detail: string}} Condition */

/** A store is always a little behind while payments flow. */
const LATE_MILLIS = 5000;

/** @param {string} state @param {string | false | undefined} detail @returns {Condition | undefined} */
const fault = (state, detail) => (detail ? { state, detail } : undefined);

/** @param {City} city */
export const nodesDown = (city) => city.nodes_down.map((node) => `${node} is down`).join(', ');

/** @param {Status} status */
export function cityParts(status) {
  const city = status.cities.find((each) => each.city === status.city);
  const known = city?.state === 'unreachable' ? undefined : city;
  const unknown = fault('unknown', !known && 'it cannot be told without PostgreSQL');
  const parts = {
    PostgreSQL: known ? { state: 'ok', detail: 'holds the log' } : { state: 'down', detail: 'it does not answer' },
    Nodes: known ? nodes(known, status) : unknown,
    Kafka: status.relay && (unknown ?? kafka(status)),
    Redis: status.cache && (redisFault(status) ?? unknown ?? store('redis', status)),
    'SQL tables': fault('down', !known && 'they are in PostgreSQL') ?? store('sql', status),
  };
  return html`<ol class="chain">
    ${Object.entries(parts).map(([name, it]) =>
      it ? html`<li><b>${name}</b> ${badge(it.state)}<small>${it.detail}</small></li>` : nothing,
    )}
  </ol>`;
}

/** @param {City} city @param {Status} status @returns {Condition} */
const nodes = (city, { overload }) =>
  fault('trouble', nodesDown(city) || (overload.strained && 'this node sheds load')) ?? {
    state: 'ok',
    detail: `${city.nodes_up.length} up`,
  };

/** @param {Status} status @returns {Condition} */
const kafka = ({ servers, relay }) =>
  serverFault(servers, 'kafka') ?? fault('trouble', relay?.problem) ?? { state: 'ok', detail: 'relayed from the log' };

/** @param {Status} status */
const redisFault = ({ cache, servers }) => fault('down', cache?.problem) ?? serverFault(servers, 'redis');

/** @param {Status['servers']} servers @param {string} service */
function serverFault(servers, service) {
  const all = servers.filter((server) => server.service === service);
  const down = all.filter((server) => server.state === 'down');
  const detail = down.map(({ role, address }) => `the ${role} ${address} is down`).join(', ');
  return fault(down.length === all.length ? 'down' : 'degraded', detail);
}

/** By the store's own position, so that it is right whichever node feeds it. @param {string} name @param {Status} status @returns {Condition} */
function store(name, { freshness, projections }) {
  const sets = freshness.filter((each) => each.store === name);
  const lag = sets.reduce((sum, each) => sum + each.lag, 0);
  const behind = `${plural(lag, 'event')} behind`;
  /** @param {string} state */
  const any = (state) => sets.some((each) => each.state === state);
  const problem =
    projections.stores.find((feed) => feed.store === name && feed.problem)?.problem ?? projections.problem;
  return (
    fault('down', any('down') && (problem ?? 'it does not answer')) ??
    fault('trouble', problem ?? (any('stuck') && `it takes no events, and is ${behind}`)) ??
    fault('behind', (any('refilling') || sets.some((each) => each.age_millis > LATE_MILLIS)) && behind) ?? {
      state: 'ok',
      detail: behind,
    }
  );
}
