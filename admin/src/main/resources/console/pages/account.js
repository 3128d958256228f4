/** @import { Noted, Unit } from '../answers.js' */
/** @import { Whole } from '../format.js' */
import { at, get } from '../api.js';
import { count, major, money, words } from '../format.js';
import { html } from '../lib/lit-html.js';
import { plot } from '../plot.js';
import { badge, card, empty, facts, loaded, notes, notice, orderLink, paged, searchLink, table, time } from '../ui.js';

/**
 * @typedef {Unit & {account: string, balance: Whole, held: Whole, available: Whole, status: string, version: number,
 *   allow_negative: boolean, limits?: {per_payment?: Whole, per_day?: Whole, credit_limit?: Whole}}} Account
 * @typedef {Noted & {amount: Whole, balance: Whole, order: string | null}} Entry
 */

const ENTRIES_A_PAGE = '25';
const HOURS = { Hour: 1, Day: 24, '30 days': 720, All: Infinity };

/** @param {{id: string}} address */
export const account = ({ id }) =>
  loaded(async () => {
    const { found, warning } = await freshOrCached(at`accounts/${id}`);
    const it = /** @type {Account} */ (found);
    /** @param {Whole | undefined} amount */
    const sum = (amount) => amount !== undefined && money(amount, it);
    return html`
      ${warning} ${facts({ Balance: sum(it.balance), Held: sum(it.held), Available: sum(it.available) }, 'tiles')}
      ${facts({
        Status: badge(it.status),
        Version: count(it.version),
        'May be overdrawn': it.allow_negative ? 'yes' : 'no',
        'Limit a payment': sum(it.limits?.per_payment),
        'Limit a day': sum(it.limits?.per_day),
        'Credit limit': sum(it.limits?.credit_limit),
        More: html`<span class="list">
          <a href=${at`#/reports?account=${it.account}`}>Statement</a>
          <a href=${at`#/alerts?account=${it.account}`}>Risk alerts</a>
          <a href=${at`#/redis?key=twinbook:account:${it.account}`}>In Redis</a>
        </span>`,
      })}
      ${card('Balance over time', balances(it))} ${card('Entries', entries(it))}
    `;
  });

/** While a Set waits, this city's cache is all there is. @param {string} path */
export const freshOrCached = (path) =>
  get(path).then(
    (/** @type {unknown} */ found) => ({ found, warning: undefined }),
    async (problem) => {
      if (problem.status !== 503) throw problem;
      const found = await /** @type {Promise<unknown>} */ (get(path, { read: 'cached' }));
      return { found, warning: notice('warn', `This is the cache's copy, and may be old: ${problem.message}.`) };
    },
  );

/** @param {Account} it */
function balances(it) {
  let hours = Infinity;
  return loaded(async (reload) => {
    const from = hours === Infinity ? undefined : new Date(Date.now() - hours * 3_600_000).toISOString();
    /** @type {{balances: {time: string, balance: Whole}[]}} */
    const { balances: points } = await get(at`accounts/${it.account}/balances`, { from });
    if (!points.length) return empty('No money has moved yet.');
    // Only the line is drawn with doubles; the legend has the exact amount.
    const { element, draw } = plot(
      'Balance',
      [{ name: 'Balance', show: (i) => money(points[i]?.balance ?? 0, it) }],
      true,
    );
    draw(
      points.map((point) => (from && Date.parse(point.time) < Date.parse(from) ? from : point.time)),
      [points.map((point) => Number(point.balance) / 10 ** it.scale)],
    );
    const spans = Object.entries(HOURS).map(
      ([label, span]) =>
        html`<button aria-pressed=${span === hours} @click=${() => ((hours = span), reload())}>${label}</button>`,
    );
    return html`<p class="corner">${spans}</p>
      ${element}`;
  });
}

/** @param {Account} it */
const entries = (it) =>
  paged(async (cursor) => {
    const query = { sort: 'newest', limit: ENTRIES_A_PAGE, read: 'cached', cursor };
    /** @type {{entries: Entry[], next: string | null}} */
    const page = await get(at`accounts/${it.account}/entries`, query);
    const content = table(
      page.entries,
      {
        Time: (entry) => time(entry.time),
        Type: (entry) => words(entry.type),
        Command: (entry) => searchLink(entry.command),
        Order: (entry) => orderLink(entry.order),
        Reference: (entry) => [entry.reference, notes(entry.metadata)],
        '#Amount': ({ amount }) =>
          BigInt(amount) > 0n ? html`<span class="credit">+${major(amount, it.scale)}</span>` : major(amount, it.scale),
        '#Balance': (entry) => major(entry.balance, it.scale),
      },
      'This account has no entries.',
    );
    return { content, next: page.next };
  });
