/** @import { Account, Hold, Noted } from '../answers.js' */
/** @import { Query } from '../api.js' */
/** @import { Whole } from '../format.js' */
import { at, get } from '../api.js';
import { confirmCommand } from '../commands.js';
import { addressOf, filterForm } from '../filters.js';
import { count, major, money, words } from '../format.js';
import { html, nothing } from '../lib/lit-html.js';
import { plot } from '../plot.js';
import { may } from '../session.js';
import {
  accountLink,
  badge,
  behindNotice,
  card,
  empty,
  facts,
  field,
  freshOrCached,
  holdLink,
  loaded,
  notes,
  notice,
  orderLink,
  paged,
  redisLink,
  setOf,
  signed,
  table,
  time,
  transactionLink,
} from '../ui.js';

/**
 * @typedef {Noted & {amount: Whole, balance: Whole, order: string | null, effective_on: string, counterparty?: string}} Entry
 * @typedef {{entries: Entry[], next: string | null, behind?: boolean}} EntryPage
 */

const ROWS_A_PAGE = '25';
/** A page from this day on tells whether the entries are behind, without reading one or needing a dropped month. */
const NO_ENTRY_SINCE = '9999-01-01';
const HOURS = { Hour: 1, Day: 24, '30 days': 720, All: Infinity };

/** @param {{id: string, query: URLSearchParams}} address */
export const account = ({ id, query }) =>
  loaded(async () => {
    const { found, warning } = await freshOrCached(at`accounts/${id}`);
    const it = /** @type {Account} */ (found);
    const { from, to } = Object.fromEntries(query);
    // The holds and the plot come from the same tables as the entries. A failure shows in the entries' card.
    const mayBeBehind = entryPage(it, { from: NO_ENTRY_SINCE }).then(
      (page) => Boolean(page.behind),
      () => true,
    );
    const days = [
      field('Booked from', 'from', { type: 'date', value: from }),
      field('Booked until', 'to', { type: 'date', value: to }),
    ];
    return html`
      ${warning} ${summary(it, { from, to })} ${freezeButton(it)} ${card('Open holds', holds(it, mayBeBehind))}
      ${card('Balance over time', balances(it, mayBeBehind))} ${filterForm(at`accounts/${id}`, days)}
      ${card('Entries', entries(it, { from, to }))}
    `;
  });

/** @param {Account} it @param {Query} days */
function summary(it, days) {
  /** @param {Whole | undefined} amount */
  const sum = (amount) => amount !== undefined && money(amount, it);
  return [
    facts(
      {
        Balance: sum(it.balance),
        Held: sum(it.held),
        'Credit limit': sum(it.limits?.credit_limit),
        Available: sum(it.available),
      },
      'tiles',
    ),
    facts({
      Status: badge(it.status),
      Version: count(it.version),
      'May be overdrawn': it.allow_negative ? 'yes' : 'no',
      'Limit a payment': sum(it.limits?.per_payment),
      'Limit a day': sum(it.limits?.per_day),
      Metadata: notes(it.metadata),
      More: html`<span class="list">
        <a href=${addressOf(at`statement/${it.account}`, days)}>Statement</a>
        <a href=${addressOf('reports', { account: it.account, ...days })}>Download</a>
        <a href=${at`#/transactions?account=${it.account}`}>Transactions</a>
        <a href=${at`#/holds?account=${it.account}`}>All holds</a>
        ${may('admin') ? html`<a href=${at`#/alerts?account=${it.account}`}>Risk alerts</a>` : nothing}
        ${redisLink('account', it.account)}
      </span>`,
    }),
  ];
}

/** @param {Account} it */
function freezeButton(it) {
  if (!may('admin') || it.status === 'closed' || it.account.startsWith('sys.')) return nothing;
  const [action, type, state, consequence] =
    it.status === 'frozen'
      ? ['Unfreeze', 'unfreeze_account', 'no longer frozen', 'It can pay and be paid again.']
      : [
          'Freeze',
          'freeze_account',
          'frozen',
          'Only a chargeback can take money from it, and it takes no new payment. Money on its way still arrives.',
        ];
  const ask = () =>
    confirmCommand(
      {
        title: `${action} ${it.account}?`,
        body: html`<p>${consequence}</p>`,
        action,
        done: `The account is ${state}.`,
      },
      () => ({ type, account: it.account }),
    );
  return html`<p class="actions"><button @click=${ask}>${action}</button></p>`;
}

/** @param {Account} it @param {Promise<boolean>} mayBeBehind */
const holds = (it, mayBeBehind) =>
  paged(
    async (cursor) => {
      const isBehind = await mayBeBehind;
      /** @type {{holds: Hold[], next: string | null}} */
      const page = await get('holds', {
        account: it.account,
        state: 'held',
        limit: ROWS_A_PAGE,
        read: 'cached',
        cursor,
      });
      const list = table(
        page.holds,
        {
          Hold: (hold) => holdLink(hold.hold),
          Counterparty: (hold) => accountLink(hold.from === it.account ? hold.to : hold.from),
          Deadline: (hold) => time(hold.deadline),
          Reference: (hold) => [hold.reference, notes(hold.metadata)],
          '#Held here': (hold) => (hold.from === it.account ? major(hold.amount, it.scale) : nothing),
          '#May come in': (hold) => (hold.from === it.account ? nothing : major(hold.amount, it.scale)),
        },
        isBehind ? nothing : page.next ? 'This page is empty.' : 'No hold is open.',
      );
      return {
        content: [behindNotice(isBehind, 'holds'), list],
        next: page.next,
        isPastTheEnd: !page.holds.length && !page.next,
      };
    },
    ['Previous', 'Next'],
    'holds',
  );

/** @param {Account} it @param {Promise<boolean>} mayBeBehind */
const balances = (it, mayBeBehind) =>
  loaded(async (reload, state) => {
    const isBehind = await mayBeBehind;
    const { hours = Infinity } = state;
    const from = hours === Infinity ? undefined : new Date(Date.now() - hours * 3_600_000).toISOString();
    /** @type {{balances: {time: string, balance: Whole}[], omitted?: string}} */
    const { balances: points, omitted } = await get(at`accounts/${it.account}/balances`, { from });
    const last = points.at(-1);
    if (!last) return empty(isBehind ? 'There is nothing to draw yet.' : 'No money has moved yet.');
    if (!isBehind && Date.parse(last.time) < Date.now()) points.push({ ...last, time: new Date().toISOString() });
    // Only the line is drawn with doubles; the legend has the exact amount.
    state.points = points;
    const { element, draw } = (state.plot ??= plot(
      'Balance',
      [{ name: 'Balance', show: (i) => money(state.points[i]?.balance ?? 0, it) }],
      true,
    ));
    draw(
      points.map((point) => (from && Date.parse(point.time) < Date.parse(from) ? from : point.time)),
      [points.map((point) => Number(point.balance) / 10 ** it.scale)],
    );
    const spans = Object.entries(HOURS).map(
      ([label, span]) =>
        html`<button aria-pressed=${span === hours} @click=${() => ((state.hours = span), reload())}>${label}</button>`,
    );
    return html`<p class="corner">${spans}</p>
      ${omitted ? notice('warn', `Earlier balances are not drawn: ${omitted}.`) : nothing} ${element}`;
  });

/** It says whether the entries reach the balance that the page shows. @param {Account} it @param {Query} query @returns {Promise<EntryPage>} */
const entryPage = (it, query) =>
  get(at`accounts/${it.account}/entries`, { sort: 'newest', read: 'cached', version: String(it.version), ...query });

/** @param {Account} it @param {Query} days */
const entries = (it, days) =>
  paged(async (cursor) => {
    const page = await entryPage(it, { ...days, limit: ROWS_A_PAGE, cursor });
    const none = days.from || days.to ? 'No entry was booked in these days.' : 'This account has no entries.';
    const list = table(
      page.entries,
      {
        Booked: (entry) => [time(entry.time), html`<small>effective ${entry.effective_on}</small>`],
        Transaction: ({ command, seq, type }) => [
          transactionLink(command, { set: setOf(it.account), seq }),
          html`<small>${words(type)}</small>`,
        ],
        Counterparty: (entry) => accountLink(entry.counterparty),
        Order: (entry) => orderLink(entry.order),
        Reference: (entry) => [entry.reference, notes(entry.metadata)],
        '#Amount': ({ amount }) => signed(amount, major(amount, it.scale)),
        '#Balance': (entry) => major(entry.balance, it.scale),
      },
      page.behind ? nothing : none,
    );
    return { content: [behindNotice(page.behind, 'entries'), list], next: page.next };
  });
