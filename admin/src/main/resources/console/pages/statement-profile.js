// The profile that says how a subject's statements are read: picked from a preview, shown and removed.
/** @import { Query } from '../api.js' */
/** @import { PageParts, Subject } from './subject.js' */
import { Problem, get, post } from '../api.js';
import { html, nothing, render } from '../lib/lit-html.js';
import { may } from '../session.js';
import { choice, confirm, facts, notice, table } from '../ui.js';
import { PICK_COLUMNS, asShown, rethrowInFormWords, statementField } from './statement-fields.js';
import { nameOf } from './subject.js';

/**
 * @typedef {Partial<Record<'currency' | 'encoding' | 'sheet' | 'date_order' | 'decimal_mark' | 'debit_sign', string>>
 *   & {columns: Record<string, string>}} Profile
 * @typedef {{line: number, cells: string[]}} Row
 * @typedef {{rows: Row[], headings?: number, garbled: boolean}} Preview
 */

const ROWS_SHOWN = 5;
const FEE_FIELDS = 3;
export const CONVENTIONS = /** @type {const} */ (['currency', 'date_order', 'decimal_mark', 'debit_sign']);

/** What a column can hold. @type {Record<string, string>} */
const ROLES = {
  date: 'Date',
  amount: 'Amount',
  money_in: 'Money in',
  money_out: 'Money out',
  mark: 'Debit or credit',
  reference: 'Reference',
  description: 'Description',
  fee: 'Fee',
  currency: 'Currency of the line',
  balance: 'Balance',
  their_id: 'Their id',
  time: 'Time',
  type: 'Type',
  account: 'Account number',
  status: 'Status',
};

/** @param {Subject} subject @param {Profile} profile @param {PageParts} parts */
const save = (subject, profile, parts) => parts.reloadAfter(post('reconciliations/profile', subject, profile));

/** @param {Subject} subject @param {Profile} profile @param {PageParts} parts */
export function profileView(subject, { columns, ...options }, parts) {
  const remove = () =>
    confirm(
      {
        title: `Remove the profile of the ${nameOf(subject)}?`,
        body: html`<p>
          Its later files are then read by their own headings, also by <code>twinbook reconcile</code>.
        </p>`,
        action: 'Remove',
      },
      () => save(subject, { columns: {} }, parts),
    );
  return html`<h3>Saved profile</h3>
    ${facts(
      Object.fromEntries([
        ...Object.entries(columns).map(([role, column]) => [ROLES[role] ?? role, column]),
        ...Object.entries(options).map(([name, value]) => asShown(name, value)),
      ]),
    )}
    ${may('finance') ? html`<p><button @click=${remove}>Remove the profile</button></p>` : nothing}`;
}

/**
 * Opens the dialog. A profile is saved only once it has read the file.
 * @param {Subject} subject @param {File} file @param {Query} options those of the import form
 * @param {PageParts} parts
 * @param {(profile: Profile) => Promise<() => void>} tryOut reads the file, and gives what shows the outcome
 */
export async function pickColumns(subject, file, options, parts, tryOut) {
  /** @type {{profile?: Profile}} */
  const status = await get('reconciliations/status', subject);
  const saved = options.profile ? undefined : status.profile;
  const source = { encoding: options.encoding || saved?.encoding, sheet: options.sheet || saved?.sheet };
  /** @type {Preview} */
  const preview = await post('reconciliations/preview', { ...source, member: options.member, name: file.name }, file);
  if (preview.garbled && !source.encoding)
    throw new Problem(400, `${file.name}: the text is not UTF-8; name its --encoding, such as windows-1252 or GB18030`);
  const body = html`<div class="picker">
    ${preview.garbled ? notice('warn', `Some of the text is not ${source.encoding}.`) : nothing}
    ${columnFields(preview, saved?.columns ?? {})}
    <div class="fields">${CONVENTIONS.map((name) => statementField(name, options[name] || saved?.[name]))}</div>
    <small
      >Pick the date, and the amount or both money in and out. Later files of the ${nameOf(subject)} are read in the
      same way.</small
    >
  </div>`;
  confirm({ title: PICK_COLUMNS, body, action: 'Save the profile' }, async (values) => {
    const conventions = Object.fromEntries(CONVENTIONS.map((name) => [name, values[name] || undefined]));
    const profile = { ...source, ...conventions, columns: pickedColumns(values) };
    const showOutcome = await tryOut(profile).catch(rethrowInFormWords);
    await save(subject, profile, parts);
    showOutcome();
  });
}

/** A role's fields are named ROLE.0, ROLE.1 and so on, and a profile joins them with a plus. @param {Record<string, string>} values */
function pickedColumns(values) {
  /** @type {Profile['columns']} */
  const columns = {};
  for (const role of Object.keys(ROLES)) {
    const picked = Object.entries(values).flatMap(([name, value]) =>
      name.startsWith(`${role}.`) && value ? value : [],
    );
    if (picked.length) columns[role] = picked.filter((column) => column !== 'none').join('+') || 'none';
  }
  return columns;
}

/** The line of the headings, and what depends on it. @param {Preview} preview @param {Profile['columns']} saved */
function columnFields({ rows, headings }, saved) {
  const element = document.createElement('div');
  /** @param {string} line empty to number the columns */
  const show = (line) => {
    const names = rows.find((row) => row.line === Number(line))?.cells;
    const shown = rows.filter((row) => (names ? row.line > Number(line) : row.line >= (headings ?? 0)));
    // A new element, since a choice that was made would stay at its position among other headings.
    const fields = document.createElement('div');
    render(roleFields(shown.slice(0, ROWS_SHOWN), names, saved), fields);
    element.replaceChildren(fields);
  };
  const likely = rows.find((row) => row.line === headings)?.cells.filter(Boolean) ?? [];
  const byName = likely.length && new Set(likely).size === likely.length && !/^\d+$/.test(saved.date ?? '');
  const first = byName ? String(headings) : '';
  show(first);
  const lines = Object.fromEntries(rows.map(({ line, cells }) => [line, `${line}: ${cells.join(' | ').slice(0, 60)}`]));
  return html`<div @change=${(/** @type {Event & {target: HTMLSelectElement}} */ event) => show(event.target.value)}>
      ${choice('Headings are in line', 'heading_line', { ...lines, '': 'none: number the columns' }, first)}
    </div>
    ${element}`;
}

/** @param {Row[]} rows @param {string[] | undefined} names the headings, if it has any @param {Profile['columns']} saved */
function roleFields(rows, names, saved) {
  const columns = names
    ? names.map((name, i) => ({ value: name, label: `${i + 1}: ${name}` }))
    : Array.from({ length: Math.max(...rows.map((row) => row.cells.length)) }, (_, i) => ({
        value: String(i + 1),
        label: `Column ${i + 1}`,
      }));
  const choices = {
    ...Object.fromEntries(columns.map(({ value, label }) => [value, label])),
    ...(names ? { '': 'automatic', none: 'no column' } : { '': 'no column' }),
  };
  /** @param {string} label @param {string} name */
  const pick = (label, name, value = '') => choice(label, name, choices, Object.hasOwn(choices, value) ? value : '');
  const fees = names?.includes(saved.fee ?? '') ? [saved.fee] : (saved.fee ?? '').split(/ *\+ */);
  const furtherFees = Array.from({ length: Math.max(FEE_FIELDS, fees.length + 1) - 1 }, (_, i) =>
    pick(`Fee ${i + 2}`, `fee.${i + 1}`, fees[i + 1]),
  );
  const cells = columns.map(({ label }, i) => [label, (/** @type {Row} */ row) => row.cells[i]]);
  return html`${table(rows, Object.fromEntries(cells), 'No row is below that line.')}
    <div class="fields">
      ${Object.entries(ROLES).map(([role, label]) =>
        role === 'fee' ? [pick(label, 'fee.0', fees[0]), furtherFees] : pick(label, `${role}.0`, saved[role]),
      )}
    </div>`;
}
