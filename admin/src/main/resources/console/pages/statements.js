// The reports by the chart of accounts, and the way down from a line to its accounts and their entries.
/** @import { Unit } from '../answers.js' */
/** @import { Query } from '../api.js' */
/** @import { Whole } from '../format.js' */
import { at, get, getIfShort } from '../api.js';
import { addressOf, filterForm, pageLinks } from '../filters.js';
import { count, major, money, plural, words } from '../format.js';
import { html, nothing } from '../lib/lit-html.js';
import {
  accountLink,
  card,
  empty,
  facts,
  field,
  loaded,
  notes,
  notice,
  orderLink,
  signed,
  table,
  transactionLink,
} from '../ui.js';

/**
 * @typedef {{from?: string, to?: string, zone: string, by: string, chart?: string, balanced?: boolean}} Heading
 * @typedef {Unit & {code: string, name: string, type: string, amount: Whole, debit: Whole, credit: Whole}} Line
 * @typedef {Heading & {lines: Line[], totals: (Unit & Record<string, Whole>)[]}} Lines
 * @typedef {Unit & {amount: Whole}} Sum
 * @typedef {Heading & {line: Line, count: number, accounts: (Sum & {account: string})[], totals: Sum[]}} LineAccounts
 * @typedef {{effective_on: string, set: string, seq: number, type: string, command: string, order?: string,
 *   reference?: string, metadata?: Record<string, string>, amount: Whole, balance: Whole}} Posting
 * @typedef {Heading & Unit & {account: string, opening: Whole, closing: Whole, entries: Posting[]}} Statement
 */

const ROWS_A_PAGE = 100;
const MAX_STATEMENT_BYTES = 4 * 2 ** 20;

/** @param {Query} query */
const periodFields = ({ month, from, to }, hasFirstDay = true) => [
  field('Month', 'month', { type: 'month', value: month, hint: '2026-12' }),
  hasFirstDay ? field('First day', 'from', { type: 'date', value: from }) : nothing,
  field('Last day', 'to', { type: 'date', value: to }),
];

/** What the node says that it has reported. @param {Heading} report @param {Query} query */
function scope({ from, to, zone, by, chart }, { prefix, set }) {
  const parts = [
    `By ${by === 'booked' ? 'time of booking' : 'effective date'}, from ${from ?? 'the start'} to ${to ?? 'now'} (${zone}).`,
    prefix && `Only names that start with “${prefix}”.`,
    set && `Only the Set ${set}.`,
    chart && chart !== 'current' && `By the chart that was recorded when ${chart} was closed.`,
  ];
  return html`<p class="scope">${parts.filter(Boolean).join(' ')}</p>`;
}

/** @param {string} path @param {Query} query @param {number} rows in all */
function offsetLinks(path, query, rows) {
  const next = Number(query.offset ?? 0) + ROWS_A_PAGE;
  return pageLinks(path, query, 'offset', next < rows ? String(next) : null);
}

/**
 * A report's page. With an id, it shows the accounts of the line with that code.
 * @param {string} report @param {Record<string, string>} totals the words for each of a currency's totals
 * @returns {(address: {id: string, query: URLSearchParams}) => unknown}
 */
const chartReport = (report, totals) => (address) => {
  const query = Object.fromEntries(address.query);
  if (address.id) return loaded(() => lineAccounts(report, address.id, query));
  const fields = [
    periodFields(query, report !== 'balance-sheet'),
    field('Names start with', 'prefix', { value: query.prefix, hint: 'all' }),
    field('Set', 'set', { value: query.set, hint: 'all' }),
  ];
  return [filterForm(report, fields), loaded(() => lines(report, totals, query))];
};

export const balanceSheet = chartReport('balance-sheet', {
  assets: 'Assets',
  liabilities: 'Liabilities',
  equity: 'Equity',
});
export const incomeStatement = chartReport('income-statement', {
  income: 'Income',
  expenses: 'Expenses',
  earnings: 'Earnings',
});
export const generalLedger = chartReport('general-ledger', { debit: 'Debits', credit: 'Credits' });

/** @param {string} report @param {Record<string, string>} totals @param {Query} query */
async function lines(report, totals, query) {
  /** @type {Lines} */
  const found = await get(`reports/${report}`, query);
  /** @type {Record<string, (line: Line) => unknown>} */
  const columns = {
    Line: ({ code, name }) => [
      html`<a href=${addressOf(`${report}/${at`${code}`}`, query)}>${name}</a>`,
      html`<small>${code}</small>`,
    ],
    Type: (line) => line.type,
    ...(report === 'general-ledger'
      ? { '#Debit': (line) => major(line.debit, line.scale), '#Credit': (line) => major(line.credit, line.scale) }
      : { '#Amount': (line) => major(line.amount, line.scale) }),
  };
  const currencies = found.totals.map((total) =>
    card(total.currency, [
      facts(
        Object.fromEntries(Object.entries(totals).map(([name, label]) => [label, money(total[name] ?? 0, total)])),
        'tiles',
      ),
      table(
        found.lines.filter((line) => line.currency === total.currency),
        columns,
      ),
    ]),
  );
  return [
    scope(found, query),
    found.balanced === false ? notice('bad', 'The debits and credits differ. Run an audit.') : nothing,
    currencies.length ? currencies : empty('This report has no lines for these days and accounts.'),
  ];
}

/** @param {string} report @param {string} code @param {Query} query */
async function lineAccounts(report, code, query) {
  /** @type {LineAccounts} */
  const found = await get(`reports/${report}`, { ...query, line: code, limit: String(ROWS_A_PAGE) });
  const days = { from: found.from, to: found.to, zone: query.zone };
  const side = ['asset', 'expense'].includes(found.line.type) ? 'debit' : 'credit';
  const accounts = table(
    found.accounts,
    {
      Account: ({ account }) => html`<a href=${addressOf(at`statement/${account}`, days)}>${account}</a>`,
      [`#Amount (a ${side} is positive)`]: (row) => money(row.amount, row),
    },
    found.count ? 'This page is empty.' : 'No account adds to this line.',
  );
  return [
    html`<p><a href=${addressOf(report, { ...query, offset: '' })}>All lines</a></p>`,
    scope(found, query),
    facts(Object.fromEntries(found.totals.map((sum) => [`Total in ${sum.currency}`, money(sum.amount, sum)])), 'tiles'),
    card(`${found.line.name}: ${plural(found.count, 'account')}`, [
      accounts,
      offsetLinks(`${report}/${at`${code}`}`, query, found.count),
    ]),
  ];
}

/** One account's entries by effective date, as the reports count them. @param {{id: string, query: URLSearchParams}} address */
export function statement(address) {
  const query = Object.fromEntries(address.query);
  const path = at`statement/${address.id}`;
  const load = async () => {
    const { offset = '0', ...days } = query;
    const asked = { ...days, account: address.id, by: 'effective' };
    /** @type {Statement | null} */
    const found = await getIfShort('reports/statement', asked, MAX_STATEMENT_BYTES);
    if (!found) {
      const link = html`<a href=${addressOf('reports', asked)}>download the statement</a>`;
      return notice('warn', html`There are too many entries to show. Choose fewer days, or ${link}.`);
    }
    const entries = table(
      found.entries.slice(Number(offset), Number(offset) + ROWS_A_PAGE),
      {
        Effective: (entry) => html`<time>${entry.effective_on}</time>`,
        Transaction: (entry) => [transactionLink(entry.command, entry), html`<small>${words(entry.type)}</small>`],
        Order: (entry) => orderLink(entry.order),
        Reference: (entry) => [entry.reference, notes(entry.metadata)],
        '#Amount': (entry) => signed(entry.amount, major(entry.amount, found.scale)),
        '#Balance': (entry) => major(entry.balance, found.scale),
      },
      found.entries.length ? 'This page is empty.' : 'No entry counts in these days.',
    );
    const change = BigInt(found.closing) - BigInt(found.opening);
    return [
      scope(found, query),
      facts(
        {
          Opening: money(found.opening, found),
          Change: money(String(change), found),
          Closing: money(found.closing, found),
        },
        'tiles',
      ),
      facts({
        Account: accountLink(found.account),
        Entries: count(found.entries.length),
        Sign: 'a credit is positive',
      }),
      card('Entries', [entries, offsetLinks(path, query, found.entries.length)]),
    ];
  };
  return [filterForm(path, periodFields(query)), loaded(load)];
}
