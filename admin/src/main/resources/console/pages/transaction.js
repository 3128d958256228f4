/** @import { Transaction } from '../answers.js' */
import { at } from '../api.js';
import { count, money, words } from '../format.js';
import { html } from '../lib/lit-html.js';
import {
  accountLink,
  card,
  facts,
  freshOrCached,
  loaded,
  notes,
  orderLink,
  signed,
  table,
  time,
  transactionLink,
} from '../ui.js';

/** @param {{id: string, query: URLSearchParams}} address */
export const transaction = ({ id, query }) =>
  loaded(async () => {
    const { found, warning } = await freshOrCached(at`transactions/${id}`, Object.fromEntries(query));
    const it = /** @type {Transaction} */ (found);
    const entries = table(it.entries, {
      Account: (entry) => accountLink(entry.account),
      Counterparty: (entry) => accountLink(entry.counterparty),
      '#Amount': (entry) => signed(entry.amount, money(entry.amount, entry)),
    });
    return html`
      ${warning}
      ${facts({
        Type: words(it.type),
        Booked: time(it.time),
        Effective: it.effective_on,
        Reference: it.reference,
        Metadata: notes(it.metadata),
        Actor: it.actor,
        Order: orderLink(it.order),
        Reverses: transactionLink(it.reverses, { set: it.set }),
        'Reversed by': transactionLink(it.reversed_by, { set: it.set }),
        Set: it.set,
        Seq: count(it.seq),
      })}
      ${card('Entries', entries)}
    `;
  });
