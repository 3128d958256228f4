/** @import { Whole } from '../format.js' */
/** @import { PageParts, Subject } from './subject.js' */
import { get, post } from '../api.js';
import { count, money, plural, words } from '../format.js';
import { html, nothing } from '../lib/lit-html.js';
import { may } from '../session.js';
import {
  badge,
  confirm,
  empty,
  explain,
  facts,
  field,
  form,
  ignoreRepeat,
  inform,
  loaded,
  notice,
  orderLink,
  paged,
  searchLink,
  table,
  time,
} from '../ui.js';
import { rethrowInFormWords } from './statement-fields.js';
import { isOne, nameOf, subjectOf } from './subject.js';

/**
 * @typedef {{amount: Whole, currency: string, reference?: string}} Side
 * @typedef {{type: string, amount?: Whole, fee?: Whole} & Record<string, Whole>} Command
 * @typedef {Subject & {id: number, class: string, state: string, age_days: number, detail: string, file: string,
 *   difference: Record<string, Whole>, scales: Record<string, number>,
 *   ours: (Side & {time: string, command: string, order?: string})[], theirs: (Side & {date: string, description: string})[],
 *   closed_at?: string, closed_by?: string, note?: string, adjustment?: string, command?: Command}} Break
 */

const BREAKS_A_PAGE = 20;
const LINES_A_SIDE = 20;

/** As many as the node lists at once. */
const MAX_CHOSEN = 1000;

/** @param {Subject} subject @param {string} state @param {PageParts} parts */
export function breakList(subject, state, parts) {
  /** Those to resolve together, from any page. @type {Map<number, Break>} */
  const chosen = new Map();
  parts.onChange(() => chosen.clear());
  return paged(
    async (offset) => {
      /** @type {{total: number, breaks: Break[]}} */
      const { total, breaks } = await get('breaks', { ...subject, state, offset });
      const next = Number(offset ?? 0) + BREAKS_A_PAGE;
      const shown = breaks.slice(0, BREAKS_A_PAGE);
      // A break's id counts within its subject.
      const content =
        state === 'open' && isOne(subject) && total > 1 && may('finance')
          ? loaded(async (show) => choosable(subject, shown, total, chosen, parts, show))
          : shown.map((it) => breakView(it, may('finance') ? parts : undefined));
      return {
        content: total ? content : empty(`No break is ${state}.`),
        next: next < total ? String(next) : null,
        isPastTheEnd: !shown.length,
      };
    },
    ['Previous', 'Next'],
    'breaks',
  );
}

/** @param {Subject} subject @param {Break[]} shown @param {number} total @param {Map<number, Break>} chosen @param {PageParts} parts @param {() => unknown} show draws it again */
function choosable(subject, shown, total, chosen, parts, show) {
  const chooseAll = form(
    html`<button>${total > MAX_CHOSEN ? `Choose the oldest ${count(MAX_CHOSEN)}` : `Choose all ${total}`}</button>`,
    async () => {
      /** @type {{breaks: Break[]}} */
      const { breaks } = await get('breaks', subject);
      chosen.clear();
      breaks.forEach((it) => chosen.set(it.id, it));
      show();
    },
  );
  /** @param {Break} it */
  const checkbox = (it) =>
    html`<input
      type="checkbox"
      aria-label="Choose break ${it.id}"
      .checked=${chosen.has(it.id)}
      @change=${() => (chosen.delete(it.id) || chosen.set(it.id, it), show())}
    />`;
  return html`<div class="fields">
      ${chooseAll}
      <button ?disabled=${!chosen.size} @click=${() => resolve(subject, [...chosen.values()], parts)}>
        Resolve the ${count(chosen.size)} chosen
      </button>
    </div>
    ${shown.map((it) => breakView(it, parts, checkbox(it)))}`;
}

/** Theirs less ours, in each currency. @param {Break[]} breaks */
function differenceOf(breaks) {
  /** @type {Map<string, {sum: bigint, scale: number}>} */
  const sums = new Map();
  for (const { difference, scales } of breaks) {
    for (const [currency, amount] of Object.entries(difference))
      sums.set(currency, { sum: (sums.get(currency)?.sum ?? 0n) + BigInt(amount), scale: scales[currency] ?? 0 });
  }
  return [...sums].map(([currency, { sum, scale }]) => money(String(sum), { currency, scale })).join(', ');
}

/** Ours beside theirs. @param {Break} it @param {PageParts} [parts] left out where the break cannot be changed @param {unknown} [checkbox] */
export function breakView(it, parts, checkbox) {
  /** @param {Side} side */
  const amount = (side) => money(side.amount, { currency: side.currency, scale: it.scales[side.currency] ?? 0 });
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
    'No entry is paired with it.',
  );
  const theirs = table(
    it.theirs.slice(0, LINES_A_SIDE),
    {
      Date: (line) => line.date,
      Reference: (line) => [line.reference, html`<small>${line.description}</small>`],
      '#Amount': amount,
    },
    'No line is paired with it.',
  );
  return html`<article class="break" aria-label="Break ${it.id}">
    <header>
      ${checkbox}
      <div class="title">
        <b>Break ${it.id}</b> ${badge(it.class, 'warn')} ${it.detail}
        <small
          >${nameOf(it)} · ${it.file} · ${plural(it.age_days, 'day')} old${it.closed_at && ' when it was closed'}</small
        >
      </div>
      <div class="number"><b>${differenceOf([it])}</b><small>theirs less ours</small></div>
      ${it.state === 'open' && parts ? html`<button @click=${() => resolve(subjectOf(it), [it], parts)}>Resolve</button>` : nothing}
    </header>
    ${it.ours.length || it.theirs.length ? html`<div class="pair">${side('Ours', it.ours.length, ours)}${side('Theirs', it.theirs.length, theirs)}</div>` : nothing}
    ${it.command ? suggestion(it, it.command, parts) : nothing}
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

/**
 * The command that would book a line. Its id comes from what it takes back, so a second click books nothing more.
 * @param {Break} it @param {Command} command @param {PageParts} [parts]
 */
function suggestion(it, { type, amount, fee, ...rest }, parts) {
  const currency = it.theirs[0]?.currency ?? '';
  /** @param {Whole} [sum] */
  const shown = (sum) => sum && money(sum, { currency, scale: it.scales[currency] ?? 0 });
  const others = Object.fromEntries(Object.entries(rest).map(([name, value]) => [words(name), value]));
  const book =
    parts &&
    form(html`<button class="primary" @click=${ignoreRepeat}>Book it</button>`, async () => {
      await parts.reloadAfter(post('breaks/book', subjectOf(it), { breaks: [it.id] }).catch(reportRefusal));
    });
  return html`<section aria-label="Suggested command">
    <h3>Suggested command: <code>${type}</code></h3>
    ${facts({ amount: shown(amount), fee: shown(fee), ...others })} ${book}
  </section>`;
}

/** In a dialog, since the list loads again and may no longer have the break. @param {unknown} error */
const reportRefusal = (error) => inform('The break was not closed', notice('bad', explain(error)));

/** @param {Subject} subject @param {Break[]} breaks @param {PageParts} parts */
function resolve(subject, breaks, parts) {
  const ids = breaks.map((it) => it.id);
  const body = html`
    ${field('Note', 'note', { required: true, hint: 'why they differ' })}
    ${field(`Book ${differenceOf(breaks)} against this account`, 'adjust', { hint: 'leave empty to book nothing' })}
  `;
  const title = ids.length === 1 ? `Resolve break ${ids[0]}` : `Resolve ${plural(ids.length, 'break')}`;
  confirm({ title, body, action: 'Resolve' }, ({ note, adjust }) =>
    parts
      .reloadAfter(post('breaks/resolve', subject, { breaks: ids, note, adjust: adjust || undefined }))
      .catch(rethrowInFormWords),
  );
}
