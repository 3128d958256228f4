/** @import { Transaction } from '../answers.js' */
import { at } from '../api.js';
import { confirmCommand } from '../commands.js';
import { count, money, words } from '../format.js';
import { html, nothing } from '../lib/lit-html.js';
import { may } from '../session.js';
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
      ${reverseButton(it)} ${card('Entries', entries)}
    `;
  });

/** Only a transfer within one Set can be reversed, and only once. @param {Transaction} it */
function reverseButton(it) {
  if (!may('write') || it.type !== 'transferred' || it.reversed_by) return nothing;
  const ask = () =>
    confirmCommand({ title: `Reverse ${it.id}?`, action: 'Reverse', done: 'The transfer is reversed.' }, () => ({
      type: 'reverse',
      transfer: it.id,
      set: it.set,
    }));
  return html`<p class="actions"><button @click=${ask}>Reverse</button></p>`;
}
