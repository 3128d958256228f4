/** @import { Noted, Order, Step } from '../answers.js' */
/** @import { Whole } from '../format.js' */
import { at, get, post } from '../api.js';
import { count, money, words } from '../format.js';
import { html, nothing } from '../lib/lit-html.js';
import {
  accountLink,
  badge,
  card,
  confirm,
  facts,
  freshOrCached,
  loaded,
  notes,
  notice,
  orderLink,
  paged,
  payees,
  payers,
  searchLink,
  table,
  time,
  transactionLink,
} from '../ui.js';
import { orderDiagram } from './order-diagram.js';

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
      const [{ events }, found] = await Promise.all([past(it, {}), get(at`orders/${it.order}/trail`)]);
      return trail(found, [...events.map((event) => event.state), it.state], reload);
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
          ><a href=${at`#/transactions?order=${it.order}`}>Transactions</a>
          <a href=${at`#/redis?key=twinbook:order:${it.order}`}>In Redis</a></span
        >`,
      })}
      ${card('Parts', parts(it))} ${it.sources ? card('Sources', sources(it)) : nothing} ${loaded(loadTrail)}
      ${card('History', history(it))}
    `;
  });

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

/** @param {Trail} trail @param {string[]} states @param {import('../ui.js').Reload} reload */
function trail({ steps, notifications, complete, moves }, states, reload) {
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
      '#Action': (each) => html`<button @click=${() => resend(each)}>Resend</button>`,
    },
    'None was owed to an endpoint.',
  );
  return html`
    ${card('States', orderDiagram(moves, states))}
    ${complete ? nothing : notice('warn', "Steps and notifications are those of the order's latest events only.")}
    ${card('Saga steps', stepTable(steps, 'This order has waited on no bank and no other Set.'))}
    ${card('Notifications', sent)}
  `;
}

/**
 * @param {Order} it @param {{limit?: string, cursor?: string}} page
 * @returns {Promise<{events: OrderEvent[], next: string | null}>}
 */
const past = (it, page) => get(at`orders/${it.order}/events`, { read: 'cached', ...page });

/** @param {Order} it */
const history = (it) =>
  paged(
    async (cursor) => {
      const { events, next } = await past(it, { limit: EVENTS_A_PAGE, cursor });
      const set = it.order.slice(it.order.lastIndexOf('@') + 1);
      const content = table(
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
        'The SQL tables have not reached this order yet.',
      );
      return { content, next };
    },
    ['Earlier', 'Later'],
  );

/** @param {Step[]} listed @param {string} ifEmpty */
const stepTable = (listed, ifEmpty) =>
  table(
    listed,
    {
      Opened: (step) => time(step.opened_at),
      Step: (step) => [words(step.kind), html`<small>${step.step}</small>`],
      With: (step) => step.peer,
      For: (step) => orderLink(step.order) || accountLink(step.account),
      State: (step) => badge(step.state),
      Outcome: (step) => [step.outcome && badge(step.outcome), html`<small>${step.note}</small>`],
      '#Amount': (step) => money(step.amount, step),
    },
    ifEmpty,
  );

export const steps = () =>
  card(
    'Waiting on a bank or another Set',
    paged(
      async (cursor) => {
        /** @type {{steps: Step[], next: string | null}} */
        const page = await get('steps', { cursor });
        return { content: stepTable(page.steps, 'No step is open.'), next: page.next };
      },
      ['Previous', 'Next'],
    ),
  );
