// The risk rules' alerts, and the payments that fired one.
/** @import { Unit } from '../answers.js' */
/** @import { Whole } from '../format.js' */
import { at, get } from '../api.js';
import { count, money, words } from '../format.js';
import { html, nothing } from '../lib/lit-html.js';
import { mayForAllNames } from '../session.js';
import { accountLink, card, facts, notice, orderLink, paged, signed, table, time, transactionLink } from '../ui.js';

/**
 * @typedef {Unit & {id: string, time: string, rule: string, kind: string, account: string, money_in: Whole, money_out: Whole,
 *   freeze: string, set: string, seqs: number[]}} Alert
 * @typedef {Unit & {seq: number, time: string, transaction: string, type: string, amount: Whole, counterparty?: string,
 *   order?: string, reference?: string}} Payment
 */

const PAYMENTS_A_PAGE = '25';

/** From so many, a rule without a count keeps only the first of payments that follow each other closely. */
const EXACT_PAYMENTS = 200;

/** @param {{query: URLSearchParams}} address */
export function alerts({ query }) {
  const account = query.get('account') ?? undefined;
  const list = paged(async (cursor) => {
    /** @type {{alerts: Alert[], next: string | null}} */
    const page = await get('alerts', { account, cursor, limit: '50' });
    const content = table(
      page.alerts,
      {
        Time: (it) => time(it.time),
        Rule: (it) => [
          mayForAllNames('admin') ? html`<a href=${at`#/alerts/${it.id}`}>${it.rule}</a>` : it.rule,
          html`<small>${words(it.kind)}</small>`,
        ],
        Account: (it) => accountLink(it.account),
        Freeze: (it) => words(it.freeze),
        '#Payments': (it) => count(it.seqs.length),
        '#Money in': (it) => money(it.money_in, it),
        '#Money out': (it) => money(it.money_out, it),
      },
      account ? 'No risk rule has fired for this account.' : 'No risk rule has fired.',
    );
    return { content, next: page.next };
  });
  return card(account ? `Alerts of ${account}` : 'Latest alerts', list);
}

/** @param {{id: string}} address */
export const alert = ({ id }) =>
  paged(async (cursor) => {
    /** @type {{alert: Alert, payments: Payment[], next?: string}} */
    const { alert: it, payments, next } = await get(at`alerts/${id}/payments`, { cursor, limit: PAYMENTS_A_PAGE });
    const rows = table(
      payments,
      {
        Booked: (payment) => time(payment.time),
        Transaction: ({ transaction, seq, type }) => [
          transactionLink(transaction, { set: it.set, seq }),
          html`<small>${words(type)}</small>`,
        ],
        Counterparty: (payment) => accountLink(payment.counterparty),
        Order: (payment) => orderLink(payment.order),
        Reference: (payment) => payment.reference,
        '#Amount': (payment) => signed(payment.amount, money(payment.amount, payment)),
      },
      'They are no longer in the log, since a loss was accepted.',
    );
    const all = html`<a href=${at`#/transactions?account=${it.account}`}>the account's transactions</a>`;
    const content = [
      facts({ 'Money in': money(it.money_in, it), 'Money out': money(it.money_out, it) }, 'tiles'),
      facts({
        Rule: it.rule,
        Kind: words(it.kind),
        Account: accountLink(it.account),
        Fired: time(it.time),
        Freeze: words(it.freeze),
      }),
      it.seqs.length < EXACT_PAYMENTS
        ? nothing
        : notice('warn', html`Of so many payments, the rule may have kept only some. See ${all}.`),
      card('Payments that fired it', rows),
    ];
    return { content, next };
  });
