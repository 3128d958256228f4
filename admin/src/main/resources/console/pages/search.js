/** @import { Unit } from '../answers.js' */
/** @import { Whole } from '../format.js' */
import { at, get } from '../api.js';
import { money } from '../format.js';
import { html, nothing } from '../lib/lit-html.js';
import { accountLink, badge, card, empty, loaded, notice, orderLink, table, transactionLink } from '../ui.js';

/**
 * @typedef {{kind: string, id: string, state?: string, money?: Unit & {amount: Whole}, detail?: string,
 *   accounts: string[], order?: string, transaction?: {set: string, seq: number}}} Hit
 */

const HELP = `Search for the id of an account, order, hold, document, command, step, notification, endpoint or alert,
  for the beginning of an account's or order's name, or for a whole reference or metadata value in any letter case.`;

/** @param {{query: URLSearchParams}} address */
export function search({ query }) {
  const q = query.get('q');
  return q
    ? card(
        `Results for “${q}”`,
        loaded(async () => results(await get('search', { q }))),
      )
    : empty(HELP);
}

/** @param {Hit} hit */
function link({ kind, id, transaction }) {
  if (transaction) return transactionLink(id, transaction);
  return ['account', 'order', 'hold', 'alert'].includes(kind) ? html`<a href=${at`#/${kind}s/${id}`}>${id}</a>` : id;
}

/** @param {{hits: Hit[], unanswered: string[], behind: string[], more: boolean, omitted?: string}} found */
const results = ({ hits, unanswered, behind, more, omitted }) => html`
  ${unanswered.length ? notice('warn', `There may be more: ${unanswered.join(', ')} could not be searched in full.`) : nothing}
  ${behind.length ? notice('warn', `The SQL tables of ${behind.join(', ')} are behind, so the newest are found only by their whole id.`) : nothing}
  ${omitted ? notice('warn', `Older transactions are not found by a reference or metadata: ${omitted}.`) : nothing}
  ${more ? notice('warn', 'There are more hits than these. Type more of the name, or use the filters of a list.') : nothing}
  ${table(
    hits,
    {
      Kind: (hit) => hit.kind,
      Id: link,
      State: (hit) => hit.state && badge(hit.state),
      '#Amount or balance': (hit) => hit.money && money(hit.money.amount, hit.money),
      Detail: (hit) => hit.detail,
      'Leads to': (hit) => html`<span class="list">${orderLink(hit.order)}${hit.accounts.map(accountLink)}</span>`,
    },
    `Nothing was found. ${HELP}`,
  )}
`;
