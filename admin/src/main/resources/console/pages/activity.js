// Who did which administrative act, with old and new values.
import { addressOf, filterForm, pageLinks } from '../filters.js';
import { jsonText, words } from '../format.js';
import { html, nothing } from '../lib/lit-html.js';
import { card, choice, field, freshOrCached, loaded, table, time } from '../ui.js';

/**
 * @typedef {{time: string, actor: string, kind: string, action: string, subject: string, note?: string,
 *   old: Record<string, unknown>, new: Record<string, unknown>}} Act
 */

const KINDS = `account approval audit backup chart close destination drill endpoint failover freeze import limits merchant
  notification payment_file reconciliation repair restore reversal route set settlement step switch token other`;

const ACTS_A_PAGE = '50';
const MAX_CHANGES_SHOWN = 20;

/** @param {{query: URLSearchParams}} address */
export function activity({ query }) {
  const { actor = '', kind = '', from = '', to = '', cursor } = Object.fromEntries(query);
  const filters = { actor, kind, from, to };
  const kinds = Object.fromEntries(KINDS.split(/\s+/).map((name) => [name, words(name)]));
  const list = loaded(async () => {
    const { found, warning } = await freshOrCached('activity', { ...filters, cursor, limit: ACTS_A_PAGE });
    const { activity: acts, next } = /** @type {{activity: Act[], next: string | null}} */ (found);
    const rows = table(
      acts,
      {
        Time: (it) => time(it.time),
        Who: (it) => html`<a href=${addressOf('activity', { actor: it.actor })}><bdi>${it.actor}</bdi></a>`,
        Act: (it) => html`${it.action}<small>${words(it.kind)}</small>`,
        Subject: (it) => html`<bdi>${it.subject}</bdi>`,
        Change: changes,
      },
      'No act matches.',
    );
    return [warning, rows, pageLinks('activity', { ...filters, cursor }, 'cursor', next)];
  });
  return [
    filterForm('activity', [
      field('Person or token', 'actor', { value: actor }),
      choice('Kind', 'kind', { '': 'Any', ...kinds }, kind),
      field('From', 'from', { type: 'date', value: from }),
      field('To', 'to', { type: 'date', value: to }),
    ]),
    card('Acts', list),
  ];
}

/** @param {unknown} value */
const shown = (value) => (value === undefined ? 'none' : jsonText(value));

/** @param {Act} act */
function changes(act) {
  const [before, after] = [new Map(Object.entries(act.old)), new Map(Object.entries(act.new))];
  const names = [...new Set([...before.keys(), ...after.keys()])];
  const hidden = names.length - MAX_CHANGES_SHOWN;
  return [
    names.slice(0, MAX_CHANGES_SHOWN).map(
      (name) =>
        html`<div>
          <bdi>${name}</bdi>: ${before.has(name) ? html`<del><bdi>${shown(before.get(name))}</bdi></del> → ` : nothing}
          <bdi>${shown(after.get(name))}</bdi>
        </div>`,
    ),
    hidden > 0 ? html`<small>and ${hidden} more, which twinbook activity lists</small>` : nothing,
    act.note ? html`<small><bdi>${act.note}</bdi></small>` : nothing,
  ];
}
