/** @import { Route } from '../answers.js' */
/** @import { Reload } from '../ui.js' */
import { at, get, post } from '../api.js';
import { rounded, sentence } from '../format.js';
import { html, nothing } from '../lib/lit-html.js';
import { may } from '../session.js';
import { badge, card, choice, confirm, field, loaded, notice, paged, table, time } from '../ui.js';

const ROUTE_MODES = { block: 'Block it', open: 'Keep it open', auto: 'Let its health decide' };
const SWITCH_MODES = { off: 'Switch it off', on: 'Keep it on', auto: 'Let the load decide' };

export const routes = () => html`
  ${card('Routes', loaded(routeList))}
  <div class="pair">${card("This node's breakers", loaded(breakerList))} ${card('Switches', loaded(switchList))}</div>
  ${card('Decisions', paged(decisions))}
`;

/** @param {string} name @param {string} path @param {Record<string, string>} modes @param {Reload} reload */
function changeButton(name, path, modes, reload) {
  if (!may('operate')) return nothing;
  const question = {
    title: `Change ${name}`,
    body: [choice('Mode', 'mode', modes), field('Reason', 'reason')],
    action: 'Change',
  };
  const ask = () =>
    confirm(question, ({ mode, reason }) => post(path, {}, { mode, reason: reason || undefined }).then(reload));
  return html`<button aria-label="Change ${name}" @click=${ask}>Change</button>`;
}

/** @param {Reload} reload */
async function routeList(reload) {
  /** @type {{routes: Route[], problem?: string}} */
  const { routes: all, problem } = await get('routes');
  return html`${problem ? notice('warn', sentence(problem)) : nothing}
  ${table(all, {
    Route: (it) => it.route,
    State: (it) => html`${badge(it.state)}<small>${it.override}</small>`,
    Since: (it) => time(it.since),
    '#Open to': (it) => `${it.percent} %`,
    '#Success': (it) => (it.success_rate === undefined ? '–' : `${rounded(100 * it.success_rate)} %`),
    '#Latency': (it) => (it.latency_millis === undefined ? '–' : `${rounded(it.latency_millis)} ms`),
    '#Action': ({ route }) =>
      /^(set|line):/.test(route) ? changeButton(route, at`routes/${route}`, ROUTE_MODES, reload) : nothing,
  })}`;
}

async function breakerList() {
  /** @type {{breakers: {breaker: string, state: string}[]}} */
  const { breakers } = await get('breakers');
  return table(breakers, {
    Breaker: (it) => it.breaker,
    State: ({ state }) => (state === 'open' ? badge(state, 'bad') : badge(state)),
  });
}

/** @param {Reload} reload */
async function switchList(reload) {
  /** @type {{switches: {feature: string, on: boolean, mode: string, reason?: string, by?: string}[]}} */
  const { switches } = await get('switches');
  return table(switches, {
    Feature: (it) => it.feature,
    State: (it) => badge(it.on ? 'on' : 'off'),
    'Decided by': (it) => (it.mode === 'auto' ? 'the load' : html`${it.by}<small>${it.reason}</small>`),
    '#Action': ({ feature }) => changeButton(feature, at`switches/${feature}`, SWITCH_MODES, reload),
  });
}

/** @param {string | undefined} cursor */
async function decisions(cursor) {
  /** @type {{decisions: {time: string, route: string, state: string, percent: number, reason: string}[], next: string | null}} */
  const page = await get('routes/decisions', { cursor, limit: '20' });
  const content = table(
    page.decisions,
    {
      Time: (it) => time(it.time),
      Route: (it) => it.route,
      State: (it) => badge(it.state),
      Reason: (it) => it.reason,
      '#Open to': (it) => `${it.percent} %`,
    },
    'No route has changed its state.',
  );
  return { content, next: page.next };
}
