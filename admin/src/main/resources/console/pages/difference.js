// How a stored value differs from the log's.
import { html } from '../lib/lit-html.js';
import { table } from '../ui.js';

/** @typedef {{field: string, found?: string, expected?: string}} FieldDifference */

/** @param {string | undefined} value */
const code = (value) => (value === undefined ? 'nothing' : html`<code>${value}</code>`);

/**
 * Field by field; or whole, for values that have no fields to compare.
 * @param {FieldDifference[]} fields @param {string | undefined} found @param {string | undefined} expected
 */
export const difference = (fields, found, expected) =>
  fields.length
    ? html`<div class="difference">
        ${table(fields, {
          Field: (it) => html`<bdi>${it.field}</bdi>`,
          Found: (it) => code(it.found),
          Expected: (it) => code(it.expected),
        })}
      </div>`
    : (found ?? expected) !== undefined
      ? html`<small>Found</small>${code(found)}<small>Expected</small>${code(expected)}`
      : undefined;
