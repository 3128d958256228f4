import { get } from '../api.js';
import { count, rounded, sentence } from '../format.js';
import { html } from '../lib/lit-html.js';
import { badge, card, loaded, table, time } from '../ui.js';

/**
 * @typedef {{started_at: string, source: string, passed: boolean, events_replayed: number, seconds_to_recover: number,
 *   difference_count: number, reason?: string}} Drill
 */

/** A drill that broke off has measured nothing. @param {(drill: Drill) => string} show */
const measured = (show) => (/** @type {Drill} */ it) => (it.reason ? '–' : show(it));

export const drills = () =>
  card('Latest drills', [
    loaded(async () => {
      /** @type {{drills: Drill[]}} */
      const { drills: latest } = await get('drills');
      return table(
        latest,
        {
          Started: (it) => time(it.started_at),
          From: (it) => it.source,
          Outcome: (it) =>
            html`${badge(it.passed ? 'passed' : 'failed')}<small>${it.reason && sentence(it.reason)}</small>`,
          '#Events replayed': measured((it) => count(it.events_replayed)),
          '#Time to recover': measured((it) => `${rounded(it.seconds_to_recover)} s`),
          '#Differences': measured((it) => count(it.difference_count)),
        },
        'No drill has been run.',
      );
    }),
    html`<small
      >Run <code>twinbook drill</code> on a machine with room for a copy. It restores the books there, compares them,
      and reports here.</small
    >`,
  ]);
