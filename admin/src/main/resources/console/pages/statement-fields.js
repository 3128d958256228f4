// The fields that say how to import a statement, and the node's messages in the words of those fields.
import { Problem } from '../api.js';
import { choice, field } from '../ui.js';

/** @typedef {{label: string, options?: Record<string, string>, type?: string, hint?: string}} Field */

export const PICK_COLUMNS = 'Pick the columns';
export const FINISH_UNDO = 'Finish the undo';

/** By the name of the parameter, which is also that of the command's option. */
const FIELDS = /** @satisfies {Record<string, Field>} */ ({
  account: { label: 'Accounts', hint: 'till, cash' },
  channel: { label: 'Bank channels' },
  currency: { label: 'Currency' },
  their_account: { label: 'Their account' },
  encoding: { label: 'Encoding' },
  sheet: { label: 'Sheet' },
  member: { label: 'File in the archive' },
  date_order: { label: 'Dates', options: { dmy: 'day first', mdy: 'month first', ymd: 'year first' } },
  decimal_mark: { label: 'Decimal mark', options: { point: 'point', comma: 'comma' } },
  debit_sign: { label: 'Debits are', options: { positive: 'positive', negative: 'negative' } },
  mirror: { label: 'Money in is', options: { true: 'a debit' } },
  profile: { label: 'Saved profile', options: { '': 'use it', '{}': 'ignore it' } },
  from: { label: 'First day', type: 'date' },
  to: { label: 'Last day', type: 'date' },
  zone: { label: 'Time zone' },
  book_fees_to: { label: 'Book fees to', hint: 'an account for each currency' },
  opening_balance: { label: 'Opening balance', hint: '1200.00 or EUR:1200.00' },
  book_suggested: { label: 'Chargebacks and returns', options: { '': 'suggest them', true: 'book them' } },
});

/** @typedef {keyof typeof FIELDS} FieldName */

/** @type {Map<string, Field>} */
const BY_NAME = new Map(Object.entries(FIELDS));

/** @param {FieldName} name */
export function statementField(name, value = '') {
  /** @type {Field} */
  const { label, options, ...input } = FIELDS[name];
  return options
    ? choice(label, name, { '': 'automatic', ...options }, value)
    : field(label, name, { ...input, value });
}

/** @param {string} name @param {string} value @returns {[string, string]} both as the form shows them */
export const asShown = (name, value) => [
  BY_NAME.get(name)?.label ?? name,
  BY_NAME.get(name)?.options?.[value] ?? value,
];

/** @param {FieldName} name */
export const quoted = (name) => `“${FIELDS[name].label}”`;

/** @type {[RegExp, string][]} */
const PHRASES = [
  [/with 'twinbook breaks --undo --change \d+'/, `with “${FINISH_UNDO}” in the history`],
  [/(?:with|in) (?:a )?--profile/, `with “${PICK_COLUMNS}”`],
  [/(?<=--date-order .*)\bdmy\b/, 'day first'],
  [/(?<=--date-order .*)\bmdy\b/, 'month first'],
  [/(?<=--date-order .*)\bymd\b/, 'year first'],
  [/^from must not be after to/, `${quoted('from')} must not be after ${quoted('to')}`],
  [/^(from|to|zone)(?= must)/, '--$1'],
  [/^account(?= must| names)/, 'the account'],
  [/give the day$/, `give the ${quoted('from')} and the ${quoted('to')}`],
  [/^give (?:either )?a channel or an account/, `fill in ${quoted('account')} or ${quoted('channel')}`],
  [/^give the ids of breaks, and a note/, 'give a “Note”'],
];

/** @param {string} message the node's, which names options and parameters */
export const inFormWords = (message) =>
  PHRASES.reduce((text, [phrase, words]) => text.replace(phrase, words), message).replace(
    /(?<=^| )--([a-z-]+)/g,
    (option, /** @type {string} */ name) => {
      const label = BY_NAME.get(name.replaceAll('-', '_'))?.label;
      return label ? `“${label}”` : option;
    },
  );

/** @param {unknown} error @returns {never} */
export function rethrowInFormWords(error) {
  throw error instanceof Problem ? new Problem(error.status, inFormWords(error.message)) : error;
}
