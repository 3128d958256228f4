// The form that imports a statement or tries it out, and what came of that.
/** @import { Query } from '../api.js' */
/** @import { Unit } from '../answers.js' */
/** @import { Whole } from '../format.js' */
/** @import { Break } from './breaks.js' */
/** @import { FieldName } from './statement-fields.js' */
/** @import { PageParts, Subject } from './subject.js' */
import { Problem, post } from '../api.js';
import { count, major, money, plural, sentence } from '../format.js';
import { html, nothing, render } from '../lib/lit-html.js';
import { form, notice, table } from '../ui.js';
import { breakView } from './breaks.js';
import { PICK_COLUMNS, inFormWords, quoted, rethrowInFormWords, statementField } from './statement-fields.js';
import { CONVENTIONS, pickColumns } from './statement-profile.js';
import { nameOf } from './subject.js';

/**
 * @typedef {Unit & Record<'ours' | 'other_days' | 'open_breaks' | 'resolved' | 'theirs' | 'unexplained', Whole> & {basis: string}} Proof
 * @typedef {Subject & {file: string, dry_run: boolean, reconciled: boolean, change?: number, lines: number, new_lines: number,
 *   matched: Record<string, number>, assumed_repeats: number, repeats: {line: number, date: string, reference: string, amount: Whole, currency: string}[],
 *   cleared: number, breaks: Break[], proofs: Proof[], discrepancies: string[], notes: string[],
 *   unreadable?: string[], missing?: string[]}} Result
 */

const MAX_BYTES = 8 << 20;
const BREAKS_OF_A_TRIAL = 20;
const MAX_REPEATS = 100;

/** @type {FieldName[]} */
const BOOKING = ['book_fees_to', 'opening_balance', 'book_suggested'];

/** @type {FieldName[]} */
const READING = [
  'currency',
  'their_account',
  'encoding',
  'sheet',
  'member',
  'date_order',
  'decimal_mark',
  'debit_sign',
  'profile',
  'mirror',
  'from',
  'to',
  'zone',
];

/**
 * @param {Subject} subject @param {PageParts} parts
 * @param {(result: Result) => void} imported @param {Result} [latest] the import that led to this page
 */
export function importForm(subject, parts, imported, latest) {
  const outcome = Object.assign(document.createElement('div'), { className: 'outcome', ariaLive: 'polite' });
  /** @param {unknown} content */
  const show = (content) => void render(content, outcome);
  show(latest && summary(latest));
  // Any later change outdates its counts.
  parts.onChange(() => show(nothing));
  const fields = html`
    <label class="drop" @dragover=${(/** @type {DragEvent} */ event) => event.preventDefault()} @drop=${drop}>
      Drop a bank's or a processor's statement here, as it was downloaded
      <input type="file" name="file" required />
    </label>
    ${statementField('account', subject.account)} ${statementField('channel', subject.channel)}
    ${BOOKING.map((name) => statementField(name))}
    <div class="fields steps">
      <button name="step" value="try">Try without importing</button>
      <button name="step" value="pick">${PICK_COLUMNS}</button>
      <button name="step" value="import" class="primary">Import</button>
    </div>
    <details>
      <summary>How to read the file</summary>
      <div class="fields">${READING.map((name) => statementField(name))}</div>
    </details>
  `;
  /** @param {Record<string, string>} values @param {File} file */
  const run = async ({ step, file: _, account, channel, ...options }, file) => {
    show(nothing);
    if (file.size > MAX_BYTES)
      throw new Problem(413, 'a statement may be at most 8 MiB here; twinbook reconcile takes larger ones');
    const named = { account: joined(account), channel: joined(channel) };
    // A comma within an amount stays, so that the node refuses it.
    const lists = {
      book_fees_to: joined(options.book_fees_to),
      opening_balance: options.opening_balance?.replace(/,?\s+(?=\w+:)/g, ','),
    };
    /** @param {Query} more @returns {Promise<Result>} */
    const send = (more) => post('reconciliations', { ...options, ...lists, ...named, name: file.name, ...more }, file);
    if (step === 'import') return imported(await parts.reloadAfter(send({})));
    if (step === 'try') return show(summary(await send({ dry_run: 'true' })));
    await pickColumns(named, file, options, parts, async (profile) => {
      // The dialog's fields replace these of the form.
      const unset = Object.fromEntries(CONVENTIONS.map((name) => [name, '']));
      const trial = await send({ ...unset, profile: JSON.stringify(profile), dry_run: 'true' });
      return () => show([notice('good', `Saved the profile of the ${nameOf(trial)}.`), summary(trial)]);
    });
  };
  const element = document.createElement('div');
  /** @param {unknown} error */
  const fail = (error) => {
    const message = error instanceof Problem ? inFormWords(error.message) : '';
    if (READING.some((name) => message.includes(quoted(name))))
      element.querySelector('details')?.setAttribute('open', '');
    rethrowInFormWords(error);
  };
  render(
    [form(fields, (values, data) => run(values, /** @type {File} */ (data.get('file'))).catch(fail)), outcome],
    element,
  );
  return element;
}

/** @param {DragEvent & {currentTarget: HTMLElement}} event */
function drop(event) {
  event.preventDefault();
  const input = event.currentTarget.querySelector('input');
  if (input && event.dataTransfer?.files.length) input.files = event.dataTransfer.files;
}

/** @param {string} [names] as typed */
const joined = (names = '') =>
  names
    .split(/[\s,]+/)
    .filter(Boolean)
    .join(',');

/** @param {Proof[]} proofs */
export function proofTable(proofs) {
  /** @param {Exclude<keyof Proof, keyof Unit | 'basis'>} part */
  const sum = (part) => (/** @type {Proof} */ proof) => major(proof[part], proof.scale);
  if (!proofs.length) return nothing;
  return table(proofs, {
    Proof: (proof) => `${proof.currency} ${proof.basis}`,
    '#Ours': sum('ours'),
    '#+ other days': sum('other_days'),
    '#+ open breaks': sum('open_breaks'),
    '#+ resolved': sum('resolved'),
    '#+ unexplained': sum('unexplained'),
    '#= Theirs': sum('theirs'),
  });
}

/** What the import did. What is open now is said by the parts of the page that load it. @param {Result} it */
function headline(it) {
  const matched = Object.values(it.matched).reduce((sum, lines) => sum + lines, 0);
  const lines = `${plural(it.lines, 'line')}, ${count(it.new_lines)} new, ${count(matched)} matched`;
  if (it.dry_run) {
    const breaks = `An import would clear ${plural(it.cleared, 'break')}, and leave ${count(it.breaks.length)} open.`;
    return notice(
      it.reconciled && it.lines ? 'good' : 'warn',
      `Tried ${it.file}, and imported nothing: ${lines}. ${breaks}`,
    );
  }
  if (it.change === undefined) {
    const reason = it.lines ? 'earlier files had all its lines' : 'it has no line';
    return notice(it.lines ? 'plain' : 'warn', `Nothing was imported from ${it.file}: ${reason}.`);
  }
  const done = it.new_lines ? `Imported ${it.file}` : `Checked the books against ${it.file}`;
  return notice(
    it.reconciled ? 'good' : 'warn',
    `${done} as change ${it.change}: ${lines}, ${plural(it.cleared, 'break')} cleared.`,
  );
}

/** @param {Result} it */
const summary = (it) => html`
  ${headline(it)} ${it.discrepancies.map((text) => notice('bad', sentence(text)))}
  ${(it.unreadable ?? []).map((text) => notice('bad', sentence(`Not imported: ${inFormWords(text)}`)))}
  ${(it.missing ?? []).map((text) => notice('warn', sentence(`Missing: ${text}`)))}
  ${it.notes.map((text) => notice('plain', sentence(inFormWords(text))))} ${it.assumed_repeats ? repeats(it) : nothing}
  ${it.dry_run ? trialOutcome(it) : nothing}
`;

/** @param {Result} it */
const trialOutcome = ({ proofs, breaks }) =>
  html`${proofTable(proofs)} ${breaks.slice(0, BREAKS_OF_A_TRIAL).map((each) => breakView(each))}
  ${breaks.length > BREAKS_OF_A_TRIAL ? html`<small>and ${count(breaks.length - BREAKS_OF_A_TRIAL)} more</small>` : nothing}`;

/** @param {Result} it */
function repeats(it) {
  /** @param {string} currency */
  const unit = (currency) => ({ currency, scale: it.proofs.find((proof) => proof.currency === currency)?.scale ?? 0 });
  const text = `Lines taken for repeats: ${count(it.assumed_repeats)}. An earlier file had lines like them, and no id,
    time or balance shows whether they are the same.`;
  return html`
    ${notice('plain', text)}
    ${table(it.repeats.slice(0, MAX_REPEATS), {
      Line: (line) => count(line.line),
      Date: (line) => line.date,
      Reference: (line) => line.reference,
      '#Amount': (line) => money(line.amount, unit(line.currency)),
    })}
    ${it.assumed_repeats > MAX_REPEATS ? html`<small>and ${count(it.assumed_repeats - MAX_REPEATS)} more</small>` : nothing}
  `;
}
