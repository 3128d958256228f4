import { get, post } from '../api.js';
import { bytes, count, plural } from '../format.js';
import { html, nothing } from '../lib/lit-html.js';
import { may } from '../session.js';
import { badge, card, empty, field, form, hasRedis, loaded, notice, table } from '../ui.js';
import { difference } from './difference.js';

/**
 * @typedef {{keys: number, memory_bytes: number, max_memory_bytes: number, clients: number, behind_bytes?: number}} Usage
 * @typedef {{servers: {address: string, role: string, usage?: Usage, problem?: string}[],
 *   sentinels: {address: string, master?: string, problem?: string}[]}} Survey
 * @typedef {{server: string, seq?: number, value?: string, expected?: string, right?: boolean, problem?: string,
 *   fields: import('./difference.js').FieldDifference[]}} KeyOnServer
 * @typedef {{key: string, value?: string, expected?: string, right: boolean, servers: KeyOnServer[]}} Key
 */

/** @param {{query: URLSearchParams}} address */
export function redis({ query }) {
  if (!hasRedis()) return empty('This city runs without Redis. Its cached reads go to the writers.');
  const fields = html`
    <div class="wide">
      ${field('Key', 'key', { value: query.get('key') ?? '', hint: 'twinbook:account:NAME or twinbook:order:NAME', required: true })}
    </div>
    <button class="primary">Look up</button>
    ${may('operate') ? html`<button name="refresh" value="true">Refresh from the log</button>` : nothing}
  `;
  const lookUp = form(fields, async ({ key, refresh }) => {
    if (refresh) await post('cache/key/refresh', { key });
    return loaded(async () => keyView(await get('cache/key', { key })));
  });
  return loaded(async () => html`${card('Look up or refresh a key', lookUp)} ${survey(await get('cache'))}`);
}

/** @param {Key} it */
function keyView({ key, value, expected, right, servers }) {
  /** @param {(server: KeyOnServer) => unknown} which */
  const named = (which) =>
    servers
      .filter(which)
      .map(({ server }) => `the ${server}`)
      .join(' and ');
  const unread = named((it) => it.problem);
  const verdict = !right
    ? `differs from the log on ${named((it) => it.right === false)}`
    : value !== undefined
      ? 'agrees with the log'
      : expected === undefined
        ? 'is neither in Redis nor in the log'
        : 'has left Redis, and is read from its writer';
  return html`${notice(!right ? 'bad' : unread ? 'warn' : 'good', `${key} ${verdict}${unread && `, but ${unread} could not be compared`}.`)}
    ${table(servers, {
      Server: (it) => it.server,
      State: (it) => badge(it.problem ? 'unknown' : it.right ? 'right' : 'wrong'),
      Difference: (it) => it.problem ?? (it.right ? nothing : difference(it.fields, it.value, it.expected)),
      '#As of seq': (it) => (it.seq === undefined ? '–' : count(it.seq)),
    })}
    <div class="pair">
      <div>
        <h3>In the master</h3>
        <pre>${value ?? 'no such key'}</pre>
      </div>
      <div>
        <h3>In the log</h3>
        <pre>${expected ?? 'nothing'}</pre>
      </div>
    </div>`;
}

/** @param {Survey} it */
function survey({ servers, sentinels }) {
  /** @param {{problem?: string}} server */
  const state = ({ problem }) => html`${badge(problem ? 'down' : 'up')}<small>${problem}</small>`;
  /** @param {Usage} usage */
  const behind = ({ behind_bytes: lag }) => (lag === undefined ? badge('not following', 'bad') : plural(lag, 'byte'));
  const serverTable = table(
    servers,
    {
      Server: (it) => it.address,
      Role: (it) => it.role,
      State: state,
      '#Behind': ({ role, usage }) => (usage && role === 'replica' ? behind(usage) : ''),
      '#Keys': ({ usage }) => usage && count(usage.keys),
      '#Memory': ({ usage }) =>
        usage && `${bytes(usage.memory_bytes)}${usage.max_memory_bytes ? ` of ${bytes(usage.max_memory_bytes)}` : ''}`,
      '#Clients': ({ usage }) => usage && count(usage.clients),
    },
    'No Sentinel can name the master.',
  );
  const sentinelTable = table(sentinels, {
    Sentinel: (it) => it.address,
    State: state,
    'Names as master': (it) => it.master,
  });
  return html`${card('Master and replicas', serverTable)} ${sentinels.length ? card('Sentinels', sentinelTable) : ''}`;
}
