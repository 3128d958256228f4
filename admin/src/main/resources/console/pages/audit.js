/** @import { Status } from '../answers.js' */
/** @import { FieldDifference } from './difference.js' */
import { get, job } from '../api.js';
import { count, plural, sentence } from '../format.js';
import { html, nothing } from '../lib/lit-html.js';
import { reloadParts } from '../live.js';
import { may } from '../session.js';
import { badge, card, form, loaded, notice, table, time } from '../ui.js';
import { difference } from './difference.js';

/**
 * @typedef {{last_seen: string, copy: string, set: string, kind: string, subject: string, before?: string, after?: string,
 *   fields: FieldDifference[], mended: boolean}} Finding
 * @typedef {{city: string, node: string, differences: number, mended: number, not_checked: string[]}} Summary
 */

const LATEST_FINDINGS = '100';

export function audit() {
  const run = form(
    html`<button class="primary">Run an audit</button><button name="repair" value="true">Audit and repair</button>`,
    async (query) => outcome(await job('audit', query).finally(reloadParts), await get('status')),
  );
  return [
    card("This city's copies, compared with the log", [loaded(continuous), may('operate') ? run : nothing]),
    may('operate') ? card('Latest findings', loaded(findingList)) : nothing,
  ];
}

/** @param {Summary} summary @param {Status} status */
function outcome({ city, node, differences, mended, not_checked: gaps }, { cities }) {
  const others = cities.filter((each) => each.city !== city);
  const notChecked = [
    ...gaps,
    ...others.filter(({ state }) => state === 'down').map((each) => `the copies of ${each.city}: its nodes are down`),
  ];
  const tone = differences > mended ? 'bad' : notChecked.length ? 'warn' : 'good';
  const where = notChecked.length ? `in what was checked in ${city}` : `in ${city}`;
  const ended = time(new Date().toISOString());
  return html`${notice(tone, html`${plural(differences, 'difference')} ${where}, ${count(mended)} mended. It ended at ${ended}.`)}
    ${notChecked.map((why) => notice('warn', sentence(`not checked: ${why}`)))}
    <small
      >It ran on ${node}. <code>twinbook audit</code> also checks the state of any other
      node${others.length ? ", and the other cities' stores" : ''}.</small
    >`;
}

async function continuous() {
  /** @type {Status} */
  const { audits } = await get('status');
  const paused = audits.find((it) => it.paused)?.paused;
  return [
    paused && notice('warn', sentence(`the continuous audit checks nothing now: ${paused}`)),
    table(
      audits,
      {
        'Continuous audit': (it) => it.audit,
        'Runs on this node': (it) => (it.paused ? 'no' : it.active ? 'yes' : "only on the node's own state"),
        'Last finished': (it) => time(it.finished) ?? 'not yet',
        'Not checked then': (it) => it.problem,
        '#Left unmended then': (it) => (it.finished ? count(it.unmended) : '–'),
      },
      'The continuous audit is off, so no new difference is found until you run an audit.',
    ),
  ];
}

async function findingList() {
  /** @type {{findings: Finding[]}} */
  const { findings } = await job('findings', { limit: LATEST_FINDINGS });
  return table(
    findings,
    {
      'Last seen': (it) => time(it.last_seen),
      What: (it) =>
        html`${it.subject} ${it.mended ? 'was' : 'is'} ${it.kind}<small>in the ${it.copy}, Set ${it.set}</small>`,
      Difference: (it) => difference(it.fields, it.before, it.after),
      State: (it) => badge(it.mended ? 'mended' : 'unmended'),
    },
    'No copy has been found to differ from the log.',
  );
}
