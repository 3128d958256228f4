// The frame around every page, and which page an address leads to.
import { at } from './api.js';
import { go } from './filters.js';
import { html, nothing, render } from './lib/lit-html.js';
import { account } from './pages/account.js';
import { activity } from './pages/activity.js';
import { alert, alerts } from './pages/alerts.js';
import { approvals } from './pages/approvals.js';
import { audit } from './pages/audit.js';
import { drills } from './pages/drills.js';
import { failover } from './pages/failover.js';
import { hold } from './pages/hold.js';
import { accounts, holds, orders, transactions } from './pages/lists.js';
import { order } from './pages/order.js';
import { overview } from './pages/overview.js';
import { reconciliation } from './pages/reconciliation.js';
import { redis } from './pages/redis.js';
import { reports } from './pages/reports.js';
import { routes } from './pages/routes.js';
import { search } from './pages/search.js';
import { balanceSheet, generalLedger, incomeStatement, statement } from './pages/statements.js';
import { steps } from './pages/steps.js';
import { transaction } from './pages/transaction.js';
import { may, mayForAllNames, signedIn } from './session.js';
import { logo, signInPage, signOut, startSession } from './sign-in.js';
import { empty, hasRedis, notice } from './ui.js';

/**
 * @typedef {object} Page
 * @property {string} title
 * @property {(address: {id: string, query: URLSearchParams}) => unknown} show
 * @property {() => boolean} [isAllowed] whether the user may open it; without this, it needs the read scope
 * @property {boolean} [isHidden] whether the menu leaves it out
 */

const mayWatch = () => mayForAllNames('read', 'operate');

/** @type {Record<string, Record<string, Page>>} */
const MENU = {
  Ledger: {
    '': { title: 'Overview', show: overview, isAllowed: () => may('read', 'finance', 'operate') },
    search: { title: 'Search', show: search, isAllowed: () => mayForAllNames('read') },
    accounts: { title: 'Accounts', show: accounts },
    orders: { title: 'Orders', show: orders },
    holds: { title: 'Holds', show: holds },
    transactions: { title: 'Transactions', show: transactions },
    steps: { title: 'Open steps', show: steps },
    approvals: { title: 'Approvals', show: approvals, isAllowed: () => may('read', 'finance') },
  },
  Finance: {
    'balance-sheet': { title: 'Balance sheet', show: balanceSheet },
    'income-statement': { title: 'Income statement', show: incomeStatement },
    'general-ledger': { title: 'General ledger', show: generalLedger },
    reports: { title: 'Reports', show: reports },
    reconciliation: {
      title: 'Reconciliation',
      show: reconciliation,
      isAllowed: () => mayForAllNames('read', 'finance'),
    },
  },
  Operations: {
    audit: { title: 'Audit', show: audit, isAllowed: mayWatch },
    drills: { title: 'Drills', show: drills, isAllowed: mayWatch },
    alerts: { title: 'Risk alerts', show: alerts, isAllowed: () => may('admin') },
    routes: { title: 'Routes and breakers', show: routes, isAllowed: mayWatch },
    redis: { title: 'Redis', show: redis, isAllowed: mayWatch, isHidden: !hasRedis() },
    failover: { title: 'Failover', show: failover, isAllowed: mayWatch },
    activity: { title: 'Activity', show: activity, isAllowed: () => mayForAllNames('admin') },
  },
};

/** @type {Map<string, Page>} */
const PAGES = new Map(Object.values(MENU).flatMap((group) => Object.entries(group)));

/** The pages whose address has an id. @type {Map<string, Page>} */
const PAGES_OF_ONE = new Map([
  ['accounts', { title: 'Account', show: account }],
  ['orders', { title: 'Order', show: order }],
  ['holds', { title: 'Hold', show: hold }],
  ['transactions', { title: 'Transaction', show: transaction }],
  ['alerts', { title: 'Risk alert', show: alert, isAllowed: () => mayForAllNames('admin') }],
  ['statement', { title: 'Statement of', show: statement }],
]);

/** @type {Page} */
const NO_PAGE = { title: 'No such page', show: () => empty('Choose a page from the menu.'), isAllowed: () => true };

/** @param {Page | undefined} page */
const mayOpen = (page) => (page?.isAllowed ? page.isAllowed() : may('read'));

/** @param {import('./session.js').Identity} user */
const rights = ({ scopes, prefixes }) =>
  scopes.join(', ') + (prefixes.length ? `, for names that start with ${prefixes.join(' or ')}` : '');

/** @param {import('./session.js').Identity} user */
const refusal = (user) =>
  notice(
    'warn',
    `${user.name} may not open this page. Its scopes are: ${rights(user)}. An administrator can give more.`,
  );

/** @param {string} selector */
const focus = (selector) => /** @type {HTMLElement | null} */ (document.querySelector(selector))?.focus();

/** @param {string} segment as typed, if it is not well escaped */
function decoded(segment) {
  try {
    return decodeURIComponent(segment);
  } catch {
    return segment;
  }
}

/** @param {SubmitEvent & {currentTarget: HTMLFormElement}} event */
function find(event) {
  event.preventDefault();
  go(at`#/search?q=${String(new FormData(event.currentTarget).get('q')).trim()}`);
}

/** @param {string} current */
const menu = (current) =>
  Object.entries(MENU).map(([group, pages]) => {
    const allowed = Object.entries(pages).filter(([, page]) => mayOpen(page) && !page.isHidden);
    return html`${allowed.length ? html`<p>${group}</p>` : nothing}
    ${allowed.map(([name, { title }]) => html`<a href="#/${name}" aria-current=${name === current ? 'page' : nothing}>${title}</a>`)}`;
  });

function show() {
  document.querySelectorAll('dialog').forEach((dialog) => dialog.close());
  const user = signedIn();
  if (!user) {
    document.title = 'Sign in · Twinbook';
    render(signInPage(), document.body);
    return focus('input');
  }
  const [path = '', query] = location.hash.slice(2).split('?');
  const [name = '', id = ''] = path.split('/').map(decoded);
  const page = (id ? PAGES_OF_ONE.get(name) : undefined) ?? PAGES.get(name) ?? NO_PAGE;
  const title = `${page.title} ${id}`.trim();
  document.title = `${title} · Twinbook`;
  // A new element, so that nothing typed on one page shows on the next.
  const main = document.createElement('main');
  render(
    html`<h1 tabindex="-1">${title}</h1>
      ${mayOpen(page) ? page.show({ id, query: new URLSearchParams(query) }) : refusal(user)}`,
    main,
  );
  render(
    html`<div class="frame">
      <nav aria-label="Pages"><a class="brand" href="#/">${logo}</a>${menu(name)}</nav>
      <header>
        <form role="search" ?hidden=${!mayOpen(PAGES.get('search'))} @submit=${find}>
          <input
            name="q"
            type="search"
            aria-label="Search"
            aria-keyshortcuts="/"
            placeholder="Search by id or reference (press /)"
            autocomplete="off"
            spellcheck="false"
          />
        </form>
        <small>Times are in UTC</small>
        <p class="user" aria-label="Signed in as"><bdi>${user.name}</bdi><small>${rights(user)}</small></p>
        <button @click=${signOut}>Sign out</button>
      </header>
      ${main}
    </div>`,
    document.body,
  );
  scrollTo(0, 0);
  focus(name === 'search' && !query ? '[name=q]' : 'h1');
}

addEventListener('keydown', (event) => {
  if (event.key === '/' && !(event.target instanceof HTMLInputElement)) {
    event.preventDefault();
    /** @type {HTMLInputElement | null} */ (document.querySelector('[name=q]'))?.select();
    focus('[name=q]');
  }
});
// A link to the present page changes no address, so the browser would do nothing.
addEventListener('click', ({ target }) => {
  if (target instanceof Element && target.closest('a')?.href === location.href) show();
});
await startSession();
addEventListener('hashchange', show);
addEventListener('session', show);
show();
