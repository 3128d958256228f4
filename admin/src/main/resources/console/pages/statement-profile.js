// The profile that says how a subject's statements are read: picked from a preview, shown and removed.
/** @import { Query } from '../api.js' */
/** @import { PageParts, Subject } from './subject.js' */
import { Problem, get, post } from '../api.js';
import { html, nothing, render } from '../lib/lit-html.js';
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
    <p><button @click=${remove}>Remove the profile</button></p>`;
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
    /** @param {string[]} names @param {string} prefix of their fields */
    const given = (names, prefix) =>
      Object.fromEntries(
        names.flatMap((name) => (values[prefix + name] ? [[name, String(values[prefix + name])]] : [])),
      );
    const profile = { ...source, ...given([...CONVENTIONS], ''), columns: given(Object.keys(ROLES), 'column_') };
    const showOutcome = await tryOut(profile).catch(rethrowInFormWords);
    await save(subject, profile, parts);
    showOutcome();
  });
}

/** The first rows, and a choice among their columns for each role. @param {Preview} preview @param {Profile['columns']} saved */
function columnFields({ rows, headings }, saved) {
  const element = document.createElement('div');
  const lines = Object.fromEntries(rows.map(({ line, cells }) => [line, `${line}: ${cells.join(' | ').slice(0, 60)}`]));
  /** @param {number} headingLine */
  const show = (headingLine) => {
    const names = rows.find((row) => row.line === headingLine)?.cells ?? [];
    const below = rows.filter((row) => row.line > headingLine).slice(0, ROWS_SHOWN);
    const columns = names.map((name, i) => ({ value: name, label: `${i + 1}: ${name}` }));
    const choices = {
      '': 'automatic',
      none: 'no column',
      ...Object.fromEntries(columns.map(({ value, label }) => [value, label])),
    };
    // A new element, since a choice that was made would stay at its position among other headings.
    const fields = document.createElement('div');
    render(
      html`${table(below, Object.fromEntries(columns.map(({ label }, i) => [label, (row) => row.cells[i]])), 'No row is below that line.')}
        <div class="fields">
          ${Object.entries(ROLES).map(([role, label]) => choice(label, `column_${role}`, choices, saved[role]))}
        </div>`,
      fields,
    );
    element.replaceChildren(fields);
  };
  const first = headings ?? rows[0]?.line ?? 0;
  show(first);
  return html`<div
      class="fields"
      @change=${(/** @type {Event & {target: HTMLSelectElement}} */ event) => show(Number(event.target.value))}
    >
      ${choice('Headings are in line', 'heading_line', lines, String(first))}
    </div>
    ${element}`;
}
