/** @import { Noted, Order, Step } from '../answers.js' */
/** @import { Whole } from '../format.js' */
import { at, get, post } from '../api.js';
import { confirmCommand } from '../commands.js';
import { count, minor, money, words } from '../format.js';
import { html, nothing } from '../lib/lit-html.js';
import { may, mayForAllNames } from '../session.js';
import {
  accountLink,
  badge,
  behindNotice,
  card,
  choice,
  confirm,
  facts,
  field,
  freshOrCached,
  loaded,
  notes,
  notice,
  paged,
  payees,
  payers,
  redisLink,
  searchLink,
  setOf,
  table,
  time,
  transactionLink,
} from '../ui.js';
import { orderDiagram } from './order-diagram.js';
import { stepTable } from './steps.js';

/**
 * @typedef {Noted & {state: string, refunded: Whole}} OrderEvent
 * @typedef {{id: string, url: string, type: string, time: string, state: string, tries: number, result?: string, next_try?: string}} Sent
 * @typedef {{steps: Step[], notifications: Sent[], complete: boolean, moves: import('./order-diagram.js').Move[]}} Trail
 */

const EVENTS_A_PAGE = '25';

/** Their transactions show whom the money came from or went to, with the bank's fee. */
const MONEY_BACK = ['order_charged_back', 'order_chargeback_reversed', 'order_refund_declined'];

/** @param {{id: string}} address */
export const order = ({ id }) =>
  loaded(async () => {
    const { found, warning } = await freshOrCached(at`orders/${id}`);
    const it = /** @type {Order} */ (found);
    /** @param {import('../ui.js').Reload} reload */
    const loadTrail = async (reload) => {
      // In turn, so that the trail is no older than the events, which say whether they are behind.
      const { events, behind } = await past(it, {});
      const states = [...events.map((event) => event.state), it.state];
      return trail(await get(at`orders/${it.order}/trail`), states, behind, reload);
    };
    /** @param {Whole} amount */
    const ifAny = (amount) => amount !== 0 && money(amount, it);
    return html`
      ${warning}
      ${facts(
        {
          Amount: money(it.amount, it),
          Fee: money(it.fee, it),
          'Fees kept': money(it.fees_kept, it),
          Refunded: money(it.refunded, it),
        },
        'tiles',
      )}
      ${facts({
        State: badge(it.state),
        Payee: payees(it),
        Payer: payers(it),
        Channel: it.channel,
        Created: time(it.created_at),
        Deadline: time(it.deadline),
        'Being refunded': ifAny(it.refunding),
        'Charged back': ifAny(it.charged_back),
        Reference: it.reference,
        Metadata: notes(it.metadata),
        More: html`<span class="list"
          ><a href=${at`#/transactions?order=${it.order}`}>Transactions</a> ${redisLink('order', it.order)}</span
        >`,
      })}
      ${refundButton(it)} ${card('Parts', parts(it))} ${it.sources ? card('Sources', sources(it)) : nothing}
      ${mayForAllNames('read') ? loaded(loadTrail) : nothing} ${card('History', history(it))}
    `;
  });

/** @param {Order} it */
const refundButton = (it) =>
  may('write') && ['paid', 'closed'].includes(it.state)
    ? html`<p class="actions"><button @click=${() => refund(it)}>Refund</button></p>`
    : nothing;

/** @param {Order} it */
function refund(it) {
  const names = Object.fromEntries(it.parts.map(({ part, payee }) => [part, `${part}, of ${payee}`]));
  const fields = [
    it.parts.length > 1 ? choice('Part', 'part', { '': 'The whole order', ...names }) : nothing,
    field(`Amount in ${it.currency}`, 'amount', { hint: 'all that is left' }),
  ];
  const body = facts({ Amount: money(it.amount, it), 'Refunded so far': money(it.refunded, it) });
  confirmCommand(
    { title: `Refund ${it.order}`, body, fields, action: 'Refund', done: 'The refund is made.' },
    ({ part, amount }) => ({
      type: 'refund_order',
      order: it.order,
      part: part || undefined,
      amount: amount ? minor(amount, it.scale) : undefined,
    }),
  );
}

/** @param {Order} it */
const parts = (it) =>
  table(it.parts, {
    Part: (part) => part.part,
    Payee: (part) => accountLink(part.payee),
    State: (part) => badge(part.state),
    Fees: (part) => part.fees.map((fee) => html`<div>${money(fee.amount, it)} to ${accountLink(fee.to)}</div>`),
    '#Amount': (part) => money(part.amount, it),
    '#Refunded': (part) => money(part.refunded, it),
    '#Charged back': (part) => money(part.charged_back, it),
    '#Fees kept': (part) => money(part.fees_kept, it),
  });

/** @param {Order} it */
const sources = (it) =>
  table(it.sources ?? [], {
    Source: (source) => accountLink(source.account) || `channel ${source.channel}`,
    '#Paid': (source) => money(source.amount, it),
    '#Refunded': (source) => money(source.refunded, it),
  });

/** A declined refund never counted, so only a returned one lowers the total. @param {OrderEvent} event @param {OrderEvent} [earlier] */
const eventName = (event, earlier) =>
  event.type === 'order_refund_declined' && earlier && BigInt(event.refunded) < BigInt(earlier.refunded)
    ? words('order_refund_returned')
    : words(event.type);

/** @param {Trail} trail @param {string[]} states @param {boolean | undefined} isBehind @param {import('../ui.js').Reload} reload */
function trail({ steps, notifications, complete, moves }, states, isBehind, reload) {
  /** @param {Sent} sent */
  const resend = ({ id, url }) =>
    confirm(
      {
        title: 'Send this notification again?',
        body: html`<p>${id} goes to ${url} with the same id.</p>`,
        action: 'Resend',
      },
      () => post(at`notifications/${id}/resend`).then(reload),
    );
  const sent = table(
    notifications,
    {
      Time: (each) => time(each.time),
      Type: (each) => [each.type, html`<small>${each.id}</small>`],
      To: (each) => each.url,
      State: (each) => badge(each.state),
      '#Tries': (each) => count(each.tries),
      'Last result': (each) => [each.result, each.next_try && html`<small>next try ${time(each.next_try)}</small>`],
      '#Action': (each) => (may('admin') ? html`<button @click=${() => resend(each)}>Resend</button>` : nothing),
    },
    isBehind ? 'None is known yet.' : 'None was owed to an endpoint.',
  );
  return html`
    ${behindNotice(isBehind, 'states, steps and notifications')}
    ${card('States', html`<div class="scroll">${orderDiagram(moves, states)}</div>`)}
    ${complete ? nothing : notice('warn', "Steps and notifications are those of the order's latest events only.")}
    ${card('Saga steps', stepTable(steps, isBehind ? 'None is known yet.' : 'This order has waited on no bank and no other Set.'))}
    ${card('Notifications', sent)}
  `;
}

/**
 * @param {Order} it @param {{limit?: string, cursor?: string}} page
 * @returns {Promise<{events: OrderEvent[], next: string | null, behind?: boolean}>}
 */
const past = (it, page) => get(at`orders/${it.order}/events`, { read: 'cached', version: String(it.version), ...page });

/** @param {Order} it */
const history = (it) =>
  paged(
    async (cursor) => {
      const { events, next, behind } = await past(it, { limit: EVENTS_A_PAGE, cursor });
      const set = setOf(it.order);
      const list = table(
        events,
        {
          Time: (event) => time(event.time),
          Event: (event) => eventName(event, events[events.indexOf(event) - 1]),
          State: (event) => badge(event.state),
          Command: (event) =>
            MONEY_BACK.includes(event.type)
              ? transactionLink(event.command, { set, seq: Number(event.seq) })
              : searchLink(event.command),
          Reference: (event) => [event.reference, notes(event.metadata)],
          '#Refunded so far': (event) => money(event.refunded, it),
          '#Seq': (event) => count(event.seq),
        },
        nothing,
      );
      return { content: [behindNotice(behind, 'events'), list], next };
    },
    ['Earlier', 'Later'],
  );
