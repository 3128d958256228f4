// What the parts of the reconciliation page share.
import { addressOf } from '../filters.js';
import { reloadParts } from '../live.js';

/** @typedef {{channel?: string, account?: string}} Subject what one bank account is matched with; names are joined by commas */

/** @param {Subject} subject @returns {Subject} without its other fields */
export const subjectOf = ({ channel, account }) => ({ channel, account });

/** @param {Subject} subject */
export const isOne = ({ channel, account }) => Boolean(channel || account);

/** @param {Subject} subject */
export const nameOf = ({ channel, account }) =>
  Object.entries({ channel, account })
    .flatMap(([noun, names]) =>
      names ? `${noun}${names.includes(',') ? 's' : ''} ${names.replaceAll(',', ', ')}` : [],
    )
    .join(' and ');

/** @param {Subject} subject @param {string} [state] of the breaks to list */
export const subjectAddress = (subject, state) => addressOf('reconciliation', { ...subjectOf(subject), state });

/** Loads every part of the page again after a change, so that none of them shows what was so before it. */
export class PageParts {
  /** @type {(() => void)[]} */
  #resets = [];

  /** @param {() => void} reset forgets what a change makes obsolete */
  onChange(reset) {
    this.#resets.push(reset);
  }

  /**
   * A change that failed reloads them too: a colleague may have come first, or only its answer may be lost.
   * @template T @param {Promise<T>} change
   */
  reloadAfter(change) {
    return change.finally(() => {
      this.#resets.forEach((reset) => reset());
      return reloadParts();
    });
  }
}
