/** @import { Whole } from '../format.js' */
/** @import { Reload } from '../ui.js' */
import { get, post } from '../api.js';
import { money, plural } from '../format.js';
import { html, nothing } from '../lib/lit-html.js';
import { badge, confirm, empty, field, orderLink, paged, searchLink, table, time } from '../ui.js';

/**
 * @typedef {{channel?: string, account?: string}} Subject
 * @typedef {{amount: Whole, currency: string, reference?: string}} Side
 * @typedef {Subject & {id: number, class: string, state: string, age_days: number, detail: string, file: string,
 *   difference: Record<string, Whole>, scales: Record<string, number>,
 *   ours: (Side & {time: string, command: string, order?: string})[], theirs: (Side & {date: string, description: string})[],
 *   closed_at?: string, closed_by?: string, note?: string, adjustment?: string}} Break
 */

const BREAKS_A_PAGE = 20;
const LINES_A_SIDE = 20;

/** @param {Subject} subject */
export const nameOf = ({ channel, account }) => (channel ? `channel ${channel}` : `account ${account}`);

/** @param {Subject & {state: string}} filter @param {Reload} changed */
export const breakList = (filter, changed) =>
  paged(
    async (offset, reload) => {
      /** @type {{total: number, breaks: Break[]}} */
      const { total, breaks } = await get('breaks', { ...filter, offset });
      const next = Number(offset ?? 0) + BREAKS_A_PAGE;
      const resolved = async () => void (await Promise.all([reload(), changed()]));
      const content = breaks.length
        ? breaks.slice(0, BREAKS_A_PAGE).map((it) => breakView(it, resolved))
        : empty(`No break is ${filter.state}.`);
      return { content, next: next < total ? String(next) : null };
    },
    ['Previous', 'Next'],
  );

/** Ours beside theirs. @param {Break} it @param {Reload} [resolved] left out for one that is not stored */
export function breakView(it, resolved) {
  /** @param {Side} side */
  const amount = (side) => money(side.amount, { currency: side.currency, scale: it.scales[side.currency] ?? 0 });
  const difference = Object.entries(it.difference)
    .map(([currency, sum]) => amount({ amount: sum, currency }))
    .join(', ');
  /** @param {string} title @param {number} lines @param {unknown} shown */
  const side = (title, lines, shown) =>
    html`<section aria-label=${title}>
      <h3>${title}</h3>
      ${shown}${lines > LINES_A_SIDE ? html`<small>and ${lines - LINES_A_SIDE} more</small>` : nothing}
    </section>`;
  const ours = table(
    it.ours.slice(0, LINES_A_SIDE),
    {
      Time: (entry) => time(entry.time),
      Reference: (entry) => [
        entry.reference,
        html`<small class="list">${searchLink(entry.command)}${orderLink(entry.order)}</small>`,
      ],
      '#Amount': amount,
    },
    'Nothing in the books.',
  );
  const theirs = table(
    it.theirs.slice(0, LINES_A_SIDE),
    {
      Date: (line) => line.date,
      Reference: (line) => [line.reference, html`<small>${line.description}</small>`],
      '#Amount': amount,
    },
    'Nothing on the statement.',
  );
  return html`<article class="break" aria-label="Break ${it.id}">
    <header>
      <div>
        <b>Break ${it.id}</b> ${badge(it.class, 'warn')} ${it.detail}
        <small>${nameOf(it)} · ${it.file} · ${plural(it.age_days, 'day')} old</small>
      </div>
      <div class="number"><b>${difference}</b><small>theirs less ours</small></div>
      ${it.state === 'open' && resolved ? html`<button @click=${() => resolve(it, difference, resolved)}>Resolve</button>` : nothing}
    </header>
    <div class="pair">${side('Ours', it.ours.length, ours)}${side('Theirs', it.theirs.length, theirs)}</div>
    ${
      it.closed_at
        ? html`<footer>
            ${badge(it.state)} ${time(it.closed_at)} by ${it.closed_by}.
            <bdi>${it.note}</bdi> ${it.adjustment && searchLink(it.adjustment)}
          </footer>`
        : nothing
    }
  </article>`;
}

/** @param {Break} it @param {string} difference @param {Reload} resolved */
function resolve({ id, channel, account }, difference, resolved) {
  const body = html`
    ${field('Note', 'note', { required: true, hint: 'why they differ' })}
    ${field(`Book ${difference} against this account`, 'adjust', { hint: 'leave empty to book nothing' })}
  `;
  confirm({ title: `Resolve break ${id}`, body, action: 'Resolve' }, ({ note, adjust }) =>
    post('breaks/resolve', { channel, account }, { breaks: [id], note, adjust: adjust || undefined }).then(resolved),
  );
}
