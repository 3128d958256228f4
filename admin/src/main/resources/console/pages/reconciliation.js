/** @import { Proof, Result } from './statement-import.js' */
/** @import { Profile } from './statement-profile.js' */
/** @import { Subject } from './subject.js' */
import { get } from '../api.js';
import { count, plural } from '../format.js';
import { html, nothing, render } from '../lib/lit-html.js';
import { may } from '../session.js';
import { card, empty, loaded, notice, table } from '../ui.js';
import { breakList } from './breaks.js';
import { changeList } from './reconciliation-history.js';
import { importForm, proofTable } from './statement-import.js';
import { profileView } from './statement-profile.js';
import { PageParts, isOne, nameOf, subjectAddress, subjectOf } from './subject.js';

/** @typedef {Subject & {from?: string, to?: string, open_breaks: number, proofs: Proof[], profile?: Profile}} Status */

/** @param {{query: URLSearchParams}} address */
export function reconciliation({ query }) {
  const page = document.createElement('div');
  /** An import leads to its subject's address, so that a reload shows the proof again. @param {Result} result */
  const imported = (result) => {
    if (!page.isConnected) return;
    history.replaceState(null, '', subjectAddress(result));
    // Emptied first, so that no part keeps its place in the list of another subject.
    render(nothing, page);
    render(cards(subjectOf(result), 'open', imported, result), page);
  };
  const subject = { channel: query.get('channel') || undefined, account: query.get('account') || undefined };
  render(cards(subject, query.get('state') ?? 'open', imported), page);
  return page;
}

/** @param {Subject} subject @param {string} state @param {(result: Result) => void} imported @param {Result} [latest] */
function cards(subject, state, imported, latest) {
  const parts = new PageParts();
  const tabs = ['open', 'closed'].map(
    (each) => html`<a href=${subjectAddress(subject, each)} aria-current=${each === state}>${each}</a>`,
  );
  const breaks = html`<p class="corner">${tabs}</p>
    ${breakList(subject, state, parts)}`;
  return html`
    ${may('finance') ? card('Import a statement', importForm(subject, parts, imported, latest)) : nothing}
    ${card('Reconciled so far', subjectList())}
    ${
      isOne(subject)
        ? [card('Proof', status(subject, parts)), card('Breaks', breaks), card('History', changeList(subject, parts))]
        : card('All breaks', breaks)
    }
  `;
}

const subjectList = () =>
  loaded(async () => {
    /** @type {{reconciliations: (Subject & {open_breaks: number})[]}} */
    const { reconciliations } = await get('reconciliations');
    return table(
      reconciliations,
      {
        With: (it) => html`<a href=${subjectAddress(it)}>${nameOf(it)}</a>`,
        '#Open breaks': (it) => count(it.open_breaks),
      },
      'No statement is imported.',
    );
  });

/** @param {Subject} subject @param {PageParts} parts */
const status = (subject, parts) =>
  loaded(async () => {
    /** @type {Status} */
    const it = await get('reconciliations/status', subject);
    return html`<h3>The ${nameOf(it)}</h3>
      ${it.from ? proof(it) : empty('It has no statement.')}
      ${it.profile ? profileView(subjectOf(it), it.profile, parts) : nothing}`;
  });

/** @param {Status} it */
function proof({ from, to, open_breaks: open, proofs }) {
  const holds = proofs.every((each) => BigInt(each.unexplained) === 0n);
  const breaks = open ? `${plural(open, 'break')} ${open === 1 ? 'is' : 'are'} open` : 'no break is open';
  const sums = holds ? 'The proof holds.' : 'The proof fails: a statement is missing or incomplete.';
  return html`${notice(holds ? (open ? 'warn' : 'good') : 'bad', `From ${from} to ${to}, ${breaks}. ${sums}`)}
    ${proofTable(proofs)}
    <small>Our side is as the latest import found it. Import a file again to take in what was booked since.</small>`;
}
