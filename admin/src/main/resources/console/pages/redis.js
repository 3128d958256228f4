import { get, post } from '../api.js';
import { bytes, count, plural } from '../format.js';
import { html } from '../lib/lit-html.js';
import { badge, card, field, form, loaded, notice, table } from '../ui.js';

/**
 * @typedef {{keys: number, memory_bytes: number, max_memory_bytes: number, clients: number, behind_bytes?: number}} Usage
 * @typedef {{servers: {address: string, role: string, usage?: Usage, problem?: string}[],
 *   sentinels: {address: string, master?: string, problem?: string}[]}} Survey
 * @typedef {{key: string, seq: number, value?: string, expected?: string, right: boolean}} Key
 */

const EVERY_MILLIS = 3000;

/** @param {{query: URLSearchParams}} address */
export function redis({ query }) {
  const fields = html`
    <div class="wide">
      ${field('Key', 'key', { value: query.get('key') ?? '', hint: 'twinbook:account:NAME or twinbook:order:NAME', required: true })}
    </div>
    <button class="primary">Look up</button> <button name="refresh" value="true">Refresh from the log</button>
  `;
  const lookUp = form(fields, async ({ key, refresh }) =>
    keyView(await (refresh ? post('cache/key/refresh', { key }) : get('cache/key', { key }))),
  );
  return html`${card('Look up or refresh a key', lookUp)}
  ${loaded(async () => survey(await get('cache')), EVERY_MILLIS)}`;
}

/** @param {Key} it */
function keyView({ key, seq, value, expected, right }) {
  const verdict = !right
    ? 'differs from the log'
    : value === undefined
      ? 'is neither in Redis nor in the log'
      : 'agrees with the log';
  return html`${notice(right ? 'good' : 'bad', `${key} ${verdict}, as of seq ${count(seq)}.`)}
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
  return html`${card('Master and replicas', serverTable)}
  ${card('Sentinels', table(sentinels, { Sentinel: (it) => it.address, State: state, 'Names as master': (it) => it.master }))}`;
}
