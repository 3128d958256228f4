/** @import { Account, Noted } from '../answers.js' */
/** @import { Whole } from '../format.js' */
import { at, get } from '../api.js';
import { count, major, money, words } from '../format.js';
import { html } from '../lib/lit-html.js';
import { plot } from '../plot.js';
import {
  accountLink,
  badge,
  card,
  empty,
  facts,
  freshOrCached,
  loaded,
  notes,
  orderLink,
  paged,
  signed,
  table,
  time,
  transactionLink,
} from '../ui.js';

/** @typedef {Noted & {amount: Whole, balance: Whole, order: string | null, effective_on: string, counterparty?: string}} Entry */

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
        Metadata: notes(it.metadata),
        More: html`<span class="list">
          <a href=${at`#/statement/${it.account}`}>Statement</a>
          <a href=${at`#/reports?account=${it.account}`}>Download</a>
          <a href=${at`#/transactions?account=${it.account}`}>Transactions</a>
          <a href=${at`#/holds?account=${it.account}`}>Holds</a>
          <a href=${at`#/alerts?account=${it.account}`}>Risk alerts</a>
          <a href=${at`#/redis?key=twinbook:account:${it.account}`}>In Redis</a>
        </span>`,
      })}
      ${card('Balance over time', balances(it))} ${card('Entries', entries(it))}
    `;
  });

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
    const set = it.account.slice(it.account.lastIndexOf('@') + 1);
    const content = table(
      page.entries,
      {
        Booked: (entry) => time(entry.time),
        Effective: (entry) => html`<time>${entry.effective_on}</time>`,
        Transaction: ({ command, seq, type }) => [
          transactionLink(command, { set, seq }),
          html`<small>${words(type)}</small>`,
        ],
        Counterparty: (entry) => accountLink(entry.counterparty),
        Order: (entry) => orderLink(entry.order),
        Reference: (entry) => [entry.reference, notes(entry.metadata)],
        '#Amount': ({ amount }) => signed(amount, major(amount, it.scale)),
        '#Balance': (entry) => major(entry.balance, it.scale),
      },
      'This account has no entries.',
    );
    return { content, next: page.next };
  });
