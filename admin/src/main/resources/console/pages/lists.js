// The lists of accounts, orders, holds and transactions.
/** @import { Account, Hold, Order, Transaction } from '../answers.js' */
/** @import { Query } from '../api.js' */
import { filterForm, pageLinks } from '../filters.js';
import { money, words } from '../format.js';
import { html, nothing } from '../lib/lit-html.js';
import {
  accountLink,
  badge,
  card,
  choice,
  field,
  freshOrCached,
  holdLink,
  loaded,
  notes,
  orderLink,
  payees,
  payers,
  signed,
  table,
  time,
  transactionLink,
} from '../ui.js';

/** @typedef {(value: string) => unknown} Filter its control, given its value */

const ROWS_A_PAGE = '50';
const ENTRIES_A_ROW = 4;

/** @param {string} label @param {string} name @param {{type?: string, hint?: string}} [options] */
const typed = (label, name, options) => ({
  [name]: /** @type {Filter} */ (value) => field(label, name, { ...options, value }),
});

/** @param {string} label @param {string} name @param {string[]} values */
const chosen = (label, name, values) => ({
  [name]: /** @type {Filter} */ (value) =>
    choice(label, name, { '': 'any', ...Object.fromEntries(values.map((each) => [each, each])) }, value),
});

const REFERENCE = typed('Reference', 'reference', { hint: 'exactly' });
const METADATA = { ...typed('Metadata key', 'key'), ...typed('Metadata value', 'value') };

/** @param {string} verb */
const days = (verb) => ({
  ...typed(`${verb} from`, 'from', { type: 'date' }),
  ...typed(`${verb} until`, 'to', { type: 'date' }),
});

/** The address's query as the node takes it. @param {Query} query @returns {Query} */
function parameters({ key, value, type, ...rest }) {
  if (!key !== !value) throw new Error('give both a metadata key and its value');
  return { limit: ROWS_A_PAGE, ...rest, type: type?.replaceAll(' ', '_'), [`metadata.${key}`]: value };
}

/**
 * @template T
 * @param {string} name of the list, in the address and in the node's answer
 * @param {string} heading @param {Record<string, Filter>} filters @param {Record<string, (row: T) => unknown>} columns
 * @returns {(address: {query: URLSearchParams}) => unknown}
 */
const list = (name, heading, filters, columns) => (address) => {
  const query = Object.fromEntries(address.query);
  const rows = async () => {
    const { found, warning } = await freshOrCached(name, parameters(query));
    const page = /** @type {Record<string, T[]> & {next: string | null}} */ (found);
    const ifEmpty = query.cursor || page.next ? 'This page is empty.' : 'Nothing matches.';
    return [warning, table(page[name] ?? [], columns, ifEmpty), pageLinks(name, query, 'cursor', page.next)];
  };
  const controls = Object.entries(filters).map(([parameter, control]) => control(query[parameter] ?? ''));
  return [filterForm(name, controls), card(heading, loaded(rows))];
};

export const accounts = list(
  'accounts',
  'By name',
  {
    ...typed('Name starts with', 'prefix'),
    ...typed('Currency', 'currency', { hint: 'such as USD' }),
    ...chosen('Status', 'status', ['open', 'frozen', 'closed']),
    ...METADATA,
  },
  /** @type {Record<string, (account: Account) => unknown>} */ ({
    Account: (account) => accountLink(account.account),
    Status: (account) => badge(account.status, account.status === 'frozen' ? 'warn' : 'plain'),
    Metadata: (account) => notes(account.metadata),
    '#Balance': (account) => money(account.balance, account),
    '#Held': (account) => money(account.held, account),
    '#Available': (account) => money(account.available, account),
  }),
);

export const orders = list(
  'orders',
  'Newest first',
  {
    ...chosen('State', 'state', ['created', 'paying', 'paid', 'closed', 'refunded', 'cancelled']),
    ...typed('Payee', 'payee'),
    ...typed('Payer', 'payer'),
    ...REFERENCE,
    ...days('Created'),
    ...METADATA,
  },
  /** @type {Record<string, (order: Order) => unknown>} */ ({
    Order: (order) => [orderLink(order.order), html`<small>${time(order.created_at)}</small>`],
    State: (order) => badge(order.state),
    Payee: payees,
    Payer: (order) => [payers(order), order.channel && `channel ${order.channel}`],
    Reference: (order) => [order.reference, notes(order.metadata)],
    '#Amount': (order) => money(order.amount, order),
  }),
);

export const holds = list(
  'holds',
  'By name',
  {
    ...typed('Account', 'account'),
    ...chosen('State', 'state', ['held', 'captured', 'released', 'expired']),
    ...REFERENCE,
    ...METADATA,
  },
  /** @type {Record<string, (hold: Hold) => unknown>} */ ({
    Hold: (hold) => holdLink(hold.hold),
    State: (hold) => badge(hold.state),
    From: (hold) => accountLink(hold.from),
    To: (hold) => accountLink(hold.to),
    Deadline: (hold) => time(hold.deadline),
    Reference: (hold) => [hold.reference, notes(hold.metadata)],
    '#Amount': (hold) => money(hold.amount, hold),
  }),
);

export const transactions = list(
  'transactions',
  'Newest first',
  {
    ...REFERENCE,
    ...typed('Account', 'account'),
    ...typed('Order', 'order'),
    ...typed('Amount in minor units', 'amount', { hint: '1250 for 12.50' }),
    ...typed('Type', 'type', { hint: 'such as order paid' }),
    ...typed('Actor', 'actor', { hint: "a token's name" }),
    ...days('Booked'),
    ...METADATA,
  },
  /** @type {Record<string, (transaction: Transaction) => unknown>} */ ({
    Transaction: (it) => [transactionLink(it.id, it), html`<small>${words(it.type)}</small>`],
    Booked: (it) => [time(it.time), html`<small>effective ${it.effective_on}</small>`],
    Reference: (it) => [it.reference, notes(it.metadata)],
    Entries: ({ entries }) => [
      entries
        .slice(0, ENTRIES_A_ROW)
        .map(
          (entry) =>
            html`<div class="entry">
              ${accountLink(entry.account)}<span class="number"
                >${signed(entry.amount, money(entry.amount, entry))}</span
              >
            </div>`,
        ),
      entries.length > ENTRIES_A_ROW ? html`<small>and ${entries.length - ENTRIES_A_ROW} more</small>` : nothing,
    ],
  }),
);
