/** @import { Unit } from '../answers.js' */
/** @import { Whole } from '../format.js' */
/** @import { Break, Subject } from './breaks.js' */
import { Problem, get, post, queryString } from '../api.js';
import { count, major, money, plural, sentence } from '../format.js';
import { html, nothing, render } from '../lib/lit-html.js';
import { card, choice, confirm, field, form, loaded, notice, table } from '../ui.js';
import { breakList, breakView, nameOf } from './breaks.js';

/**
 * @typedef {Unit & Record<'ours' | 'other_days' | 'open_breaks' | 'resolved' | 'theirs' | 'unexplained', Whole> & {basis: string}} Proof
 * @typedef {{file: string, dry_run: boolean, reconciled: boolean, lines: number, new_lines: number, matched: Record<string, number>,
 *   assumed_repeats: number, repeats: {line: number, date: string, reference: string, amount: Whole, currency: string}[],
 *   cleared: number, breaks: Break[], proofs: Proof[], discrepancies: string[], notes: string[]}} Result
 */

const LARGEST_BYTES = 8 << 20;
const BREAKS_OF_A_TRIAL = 20;
const MAX_REPEATS = 100;

/** @param {{query: URLSearchParams}} address */
export function reconciliation({ query }) {
  const subject = { channel: query.get('channel') ?? undefined, account: query.get('account') ?? undefined };
  const state = query.get('state') ?? 'open';
  const [subjects, breaks] = [document.createElement('div'), document.createElement('div')];
  const showSubjects = async () => void render(subjectList(showAll), subjects);
  const showAll = async () => {
    showSubjects();
    render(breakList({ ...subject, state }, showSubjects), breaks);
  };
  showAll();
  const tabs = ['open', 'closed'].map(
    (each) =>
      html`<a href="#/reconciliation${queryString({ ...subject, state: each })}" aria-current=${each === state}
        >${each}</a
      >`,
  );
  const title = subject.channel || subject.account ? `Breaks of the ${nameOf(subject)}` : 'Breaks';
  return html`
    ${card('Import a statement', upload(subject, showAll))} ${card('Reconciled so far', subjects)}
    ${card(
      title,
      html`<p class="corner">${tabs}</p>
        ${breaks}`,
    )}
  `;
}

/** @param {() => Promise<void>} changed */
function subjectList(changed) {
  /** @param {Subject} subject */
  const undo = async ({ channel, account }) => {
    /** @type {{change: number, undone: string, adjustments: string[]}} */
    const { change, undone, adjustments } = await post('reconciliations/undo', { channel, account, dry_run: 'true' });
    confirm(
      {
        title: `Undo change ${change} to the ${nameOf({ channel, account })}?`,
        body: html`<p>This takes back <bdi>${undone}</bdi>.</p>
          ${adjustments.map((id) => html`<p>It reverses the adjusting entry <bdi>${id}</bdi>.</p>`)}`,
        action: 'Undo',
      },
      () => post('reconciliations/undo', { channel, account, change: String(change) }).then(changed),
    );
  };
  return loaded(async () => {
    /** @type {{reconciliations: (Subject & {open_breaks: number})[]}} */
    const { reconciliations } = await get('reconciliations');
    return table(
      reconciliations,
      {
        With: (it) =>
          html`<a href="#/reconciliation${queryString({ channel: it.channel, account: it.account })}"
            >${nameOf(it)}</a
          >`,
        '#Open breaks': (it) => count(it.open_breaks),
        '#Action': (it) => form(html`<button>Undo the latest change</button>`, () => undo(it)),
      },
      'No statement has been imported.',
    );
  });
}

/** @param {Subject} subject @param {() => Promise<void>} imported */
function upload(subject, imported) {
  /** @param {DragEvent & {currentTarget: HTMLElement}} event */
  const drop = (event) => {
    event.preventDefault();
    const input = event.currentTarget.querySelector('input');
    if (input && event.dataTransfer?.files.length) input.files = event.dataTransfer.files;
  };
  const kinds = { account: 'An account', channel: 'A bank channel' };
  const fields = html`
    <label class="drop" @dragover=${(/** @type {DragEvent} */ event) => event.preventDefault()} @drop=${drop}>
      Drop a statement here: CSV, Excel, camt.053, MT940, or an Alipay, WeChat Pay or Stripe bill
      <input type="file" name="file" required />
    </label>
    ${choice('Match it with', 'kind', subject.channel ? { channel: kinds.channel, account: kinds.account } : kinds)}
    ${field('Its name', 'subject', { value: subject.channel ?? subject.account, required: true })}
    <button name="dry_run" value="true">Try without importing</button> <button class="primary">Import</button>
    <details>
      <summary>How to read the file</summary>
      <div class="fields">
        ${field('Currency', 'currency')} ${field('Their account', 'their_account')} ${field('Encoding', 'encoding')}
        ${field('Sheet', 'sheet')} ${field('File in the archive', 'member')}
        ${choice('Dates', 'date_order', { '': 'detect', dmy: 'day first', mdy: 'month first', ymd: 'year first' })}
        ${choice('Decimal mark', 'decimal_mark', { '': 'detect', point: 'point', comma: 'comma' })}
        ${choice('Debits are', 'debit_sign', { '': 'detect', positive: 'positive', negative: 'negative' })}
        ${choice('Money in is', 'mirror', { '': 'as before, or a credit', true: 'a debit' })}
        ${field('First day', 'from', { type: 'date' })} ${field('Last day', 'to', { type: 'date' })}
        ${field('Time zone', 'zone')}
      </div>
    </details>
  `;
  return form(fields, async ({ kind = '', subject: name, file: _, ...options }, data) => {
    const file = /** @type {File} */ (data.get('file'));
    if (file.size > LARGEST_BYTES)
      throw new Problem(413, 'a statement may be at most 8 MiB here; twinbook reconcile takes larger ones');
    /** @type {Result} */
    const result = await post('reconciliations', { ...options, [kind]: name, name: file.name }, file);
    if (!result.dry_run) imported();
    return summary(result);
  });
}

/** @param {Result} it */
function summary(it) {
  const matched = Object.values(it.matched).reduce((sum, lines) => sum + lines, 0);
  const outcome = `${it.dry_run ? 'Tried' : 'Imported'} ${it.file}: ${plural(it.lines, 'line')}, ${count(it.new_lines)} new,
    ${count(matched)} matched. ${plural(it.cleared, 'break')} cleared, ${count(it.breaks.length)} open.`;
  /** @param {Exclude<keyof Proof, keyof Unit | 'basis'>} part */
  const sum = (part) => (/** @type {Proof} */ proof) => major(proof[part], proof.scale);
  return html`
    ${notice(it.reconciled ? 'good' : 'warn', outcome)} ${it.discrepancies.map((text) => notice('bad', sentence(text)))}
    ${it.notes.map((text) => notice('plain', sentence(text)))} ${it.assumed_repeats ? repeats(it) : nothing}
    ${table(it.proofs, {
      Proof: (proof) => `${proof.currency} ${proof.basis}`,
      '#Ours': sum('ours'),
      '#+ other days': sum('other_days'),
      '#+ open breaks': sum('open_breaks'),
      '#+ resolved': sum('resolved'),
      '#+ unexplained': sum('unexplained'),
      '#= Theirs': sum('theirs'),
    })}
    ${it.dry_run ? it.breaks.slice(0, BREAKS_OF_A_TRIAL).map((each) => breakView(each)) : nothing}
  `;
}

/** @param {Result} it */
function repeats(it) {
  /** @param {string} currency */
  const unit = (currency) => ({ currency, scale: it.proofs.find((proof) => proof.currency === currency)?.scale ?? 0 });
  const text = `Lines taken for repeats: ${count(it.assumed_repeats)}. An earlier file had their like, and no id, time or
    balance shows whether they are the same.`;
  return html`
    ${notice('plain', text)}
    ${table(it.repeats.slice(0, MAX_REPEATS), {
      Line: (line) => count(line.line),
      Date: (line) => line.date,
      Reference: (line) => line.reference,
      '#Amount': (line) => money(line.amount, unit(line.currency)),
    })}
  `;
}
