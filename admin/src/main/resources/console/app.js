// The frame around every page, and which page an address leads to.
import { at, isSignedIn, signIn, signOut } from './api.js';
import { go } from './filters.js';
import { html, nothing, render } from './lib/lit-html.js';
import { account } from './pages/account.js';
import { alerts, audit, drills } from './pages/checks.js';
import { failover } from './pages/failover.js';
import { hold } from './pages/hold.js';
import { accounts, holds, orders, transactions } from './pages/lists.js';
import { order, steps } from './pages/order.js';
import { overview } from './pages/overview.js';
import { reconciliation } from './pages/reconciliation.js';
import { redis } from './pages/redis.js';
import { reports } from './pages/reports.js';
import { routes } from './pages/routes.js';
import { search } from './pages/search.js';
import { balanceSheet, generalLedger, incomeStatement, statement } from './pages/statements.js';
import { transaction } from './pages/transaction.js';
import { empty, field, form } from './ui.js';

/** @typedef {{title: string, show: (address: {id: string, query: URLSearchParams}) => unknown}} Page */

/** @type {Record<string, Record<string, Page>>} */
const MENU = {
  Ledger: {
    '': { title: 'Overview', show: overview },
    search: { title: 'Search', show: search },
    accounts: { title: 'Accounts', show: accounts },
    orders: { title: 'Orders', show: orders },
    holds: { title: 'Holds', show: holds },
    transactions: { title: 'Transactions', show: transactions },
    steps: { title: 'Open steps', show: steps },
  },
  Finance: {
    'balance-sheet': { title: 'Balance sheet', show: balanceSheet },
    'income-statement': { title: 'Income statement', show: incomeStatement },
    'general-ledger': { title: 'General ledger', show: generalLedger },
    reports: { title: 'Reports', show: reports },
    reconciliation: { title: 'Reconciliation', show: reconciliation },
  },
  Operations: {
    audit: { title: 'Audit', show: audit },
    drills: { title: 'Drills', show: drills },
    alerts: { title: 'Risk alerts', show: alerts },
    routes: { title: 'Routes and breakers', show: routes },
    redis: { title: 'Redis', show: redis },
    failover: { title: 'Failover', show: failover },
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
  ['statement', { title: 'Statement of', show: statement }],
]);

/** @type {Page} */
const NO_PAGE = { title: 'No such page', show: () => empty('Choose a page from the menu.') };

const logo = html`<img src="console/logo.svg" alt="" width="26" height="26" /> Twinbook`;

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

const signInPage = () =>
  html`<main class="sign-in card">
    <h1 class="brand">${logo}</h1>
    ${form([field('Token', 'token', { type: 'password', required: true }), html`<button class="primary">Sign in</button>`], ({ token = '' }) => signIn(token))}
    <small>A sandbox's token is in its <code>sandbox.json</code>. It is kept until this tab closes.</small>
  </main>`;

/** @param {SubmitEvent & {currentTarget: HTMLFormElement}} event */
function find(event) {
  event.preventDefault();
  go(at`#/search?q=${String(new FormData(event.currentTarget).get('q')).trim()}`);
}

/** @param {string} current */
const menu = (current) =>
  Object.entries(MENU).map(
    ([group, pages]) =>
      html`<p>${group}</p>
        ${Object.entries(pages).map(([name, { title }]) => html`<a href="#/${name}" aria-current=${name === current ? 'page' : nothing}>${title}</a>`)}`,
  );

function show() {
  document.querySelectorAll('dialog').forEach((dialog) => dialog.close());
  if (!isSignedIn()) {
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
      ${page.show({ id, query: new URLSearchParams(query) })}`,
    main,
  );
  render(
    html`<div class="frame">
      <nav aria-label="Pages"><a class="brand" href="#/">${logo}</a>${menu(name)}</nav>
      <header>
        <form role="search" @submit=${find}>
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
addEventListener('hashchange', show);
addEventListener('session', show);
show();
