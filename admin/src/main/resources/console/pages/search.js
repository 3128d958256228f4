/** @import { Unit } from '../answers.js' */
/** @import { Whole } from '../format.js' */
import { get } from '../api.js';
import { money } from '../format.js';
import { html, nothing } from '../lib/lit-html.js';
import { accountLink, badge, card, empty, loaded, notice, orderLink, table } from '../ui.js';

/**
 * @typedef {{kind: string, id: string, state?: string, money?: Unit & {amount: Whole}, detail?: string,
 *   accounts: string[], order?: string}} Hit
 */

const HELP = `Search for the id of an account, order, hold, document, command, step, notification, endpoint or alert,
  or for the beginning of an account's or order's name.`;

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

/** @param {{hits: Hit[], unanswered: string[]}} found */
const results = ({ hits, unanswered }) => html`
  ${unanswered.length ? notice('warn', `There may be more: no answer came from ${unanswered.join(', ')}.`) : nothing}
  ${table(
    hits,
    {
      Kind: (hit) => hit.kind,
      Id: ({ kind, id }) => (kind === 'account' ? accountLink(id) : kind === 'order' ? orderLink(id) : id),
      State: (hit) => hit.state && badge(hit.state),
      '#Amount or balance': (hit) => hit.money && money(hit.money.amount, hit.money),
      Detail: (hit) => hit.detail,
      'Leads to': (hit) => html`<span class="list">${orderLink(hit.order)}${hit.accounts.map(accountLink)}</span>`,
    },
    `Nothing was found. ${HELP}`,
  )}
`;
