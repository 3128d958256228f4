// What the audit, the drills and the risk rules have found.
/** @import { Status, Unit } from '../answers.js' */
/** @import { Whole } from '../format.js' */
import { get, job } from '../api.js';
import { count, money, plural, rounded, words } from '../format.js';
import { html, nothing, render } from '../lib/lit-html.js';
import { accountLink, badge, card, form, loaded, notice, paged, table, time } from '../ui.js';

/**
 * @typedef {{last_seen: string, copy: string, set: string, kind: string, subject: string, before?: string, after?: string, mended: boolean}} Finding
 * @typedef {{started_at: string, source: string, passed: boolean, events_replayed: number, seconds_to_recover: number, difference_count: number}} Drill
 * @typedef {Unit & {id: string, time: string, rule: string, kind: string, account: string, money_in: Whole, money_out: Whole, freeze: string, seqs: number[]}} Alert
 */

const LATEST_FINDINGS = '100';

export function audit() {
  const findings = document.createElement('div');
  const showFindings = () => render(loaded(findingList), findings);
  showFindings();
  const run = form(
    html`<button class="primary">Run an audit</button><button name="repair" value="true">Audit and repair</button>`,
    async (query) => {
      /** @type {{city: string, differences: number, mended: number, unreachable: string[]}} */
      const { city, differences, mended, unreachable } = await job('audit', query);
      showFindings();
      return html`${notice(differences > mended ? 'bad' : 'good', `${plural(differences, 'difference')} in ${city}, ${count(mended)} mended.`)}
      ${unreachable.length ? notice('warn', `Not checked: ${unreachable.join('; ')}.`) : nothing}`;
    },
  );
  return html`${card("This city's copies, compared with the log", [loaded(continuous), run])}
  ${card('Latest findings', findings)}`;
}

async function continuous() {
  /** @type {Status} */
  const { audits } = await get('status');
  return table(
    audits,
    {
      'Continuous audit': (it) => it.audit,
      'Runs on this node': (it) => (it.active ? 'yes' : 'no'),
      'Last finished': (it) => time(it.finished) ?? 'not yet',
      Problem: (it) => it.problem,
      '#Left unmended': (it) => count(it.unmended),
    },
    'The continuous audit is off.',
  );
}

async function findingList() {
  /** @type {{findings: Finding[]}} */
  const { findings } = await job('findings', { limit: LATEST_FINDINGS });
  return table(
    findings,
    {
      'Last seen': (it) => time(it.last_seen),
      What: (it) => html`${it.subject} is ${it.kind}<small>in the ${it.copy}, Set ${it.set}</small>`,
      Values: (it) =>
        html`<small>Found</small><code>${it.before ?? 'nothing'}</code><small>Expected</small
          ><code>${it.after ?? 'nothing'}</code>`,
      State: (it) => badge(it.mended ? 'mended' : 'unmended'),
    },
    'No copy has been found to differ from the log.',
  );
}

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
          Outcome: (it) => badge(it.passed ? 'passed' : 'failed'),
          '#Events replayed': (it) => count(it.events_replayed),
          '#Time to recover': (it) => `${rounded(it.seconds_to_recover)} s`,
          '#Differences': (it) => count(it.difference_count),
        },
        'No drill has been run.',
      );
    }),
    html`<small
      >Run <code>twinbook drill</code> on a machine with room for a copy. It restores the books there, compares them,
      and reports here.</small
    >`,
  ]);

/** @param {{query: URLSearchParams}} address */
export function alerts({ query }) {
  const account = query.get('account') ?? undefined;
  const list = paged(async (cursor) => {
    /** @type {{alerts: Alert[], next: string | null}} */
    const page = await get('alerts', { account, cursor, limit: '50' });
    const content = table(
      page.alerts,
      {
        Time: (it) => time(it.time),
        Rule: (it) => html`${it.rule}<small>${words(it.kind)}</small>`,
        Account: (it) => accountLink(it.account),
        Freeze: (it) => it.freeze,
        '#Events': (it) => count(it.seqs.length),
        '#Money in': (it) => money(it.money_in, it),
        '#Money out': (it) => money(it.money_out, it),
      },
      'No risk rule has fired.',
    );
    return { content, next: page.next };
  });
  return card(account ? `Alerts of ${account}` : 'Latest alerts', list);
}
