import { at, download } from '../api.js';
import { html } from '../lib/lit-html.js';
import { card, choice, field, form, notice } from '../ui.js';

const REPORTS = {
  'trial-balance': {
    title: 'Trial balance',
    about: "Each account's balance at the end of the days, and each currency's totals.",
  },
  statement: { title: 'Statement', about: "One account's entries, between its opening and its closing balance." },
  settlement: { title: 'Settlement', about: 'What each merchant sold, refunded and was paid, and what is still owed.' },
  journal: { title: 'Journal', about: 'Every entry in the order of time. As text, it is a journal for hledger.' },
  'balance-sheet': { title: 'Balance sheet', about: 'Assets, liabilities and equity at the end of the last day.' },
  'income-statement': { title: 'Income statement', about: 'The income and expenses of the days.' },
  'general-ledger': { title: 'General ledger', about: 'A debit or credit for each code, to post in the main ledger.' },
};
const DATES = { '': 'Default', effective: 'Effective date', booked: 'Time of booking' };
const FORMATS = { xlsx: 'Excel', csv: 'CSV', text: 'Text', json: 'JSON' };

/** @param {{query: URLSearchParams}} address */
export function reports({ query }) {
  const { account, month, from, to, by } = Object.fromEntries(query);
  const chosen = account ? 'statement' : 'trial-balance';
  const fields = html`
    <fieldset class="options" @change=${forgetAccount}>
      <legend>Report</legend>
      ${Object.entries(REPORTS).map(
        ([name, { title, about }]) =>
          html`<label>
            <input type="radio" name="report" value=${name} ?checked=${name === chosen} />
            <span><b>${title}</b><small>${about}</small></span>
          </label>`,
      )}
    </fieldset>
    ${field('Month', 'month', { type: 'month', value: month, hint: '2026-12' })}
    ${field('First day', 'from', { type: 'date', value: from })} ${field('Last day', 'to', { type: 'date', value: to })}
    ${choice('Go by', 'by', DATES, by)} ${field('Time zone', 'zone', { hint: 'as configured' })}
    ${field('Account', 'account', { value: account, hint: 'all' })}
    ${field('Names start with', 'prefix', { hint: 'all' })} ${field('Set', 'set', { hint: 'all' })}
    ${choice('Format', 'format', FORMATS)}
    <button class="primary">Download</button>
  `;
  return card('Download a report', form(fields, save));
}

/** An account that was given for a statement must not narrow another report unnoticed. @param {Event} event */
function forgetAccount({ target }) {
  const { value, form } = /** @type {HTMLInputElement} */ (target);
  if (value !== 'statement') /** @type {HTMLInputElement} */ (form?.elements.namedItem('account')).value = '';
}

/** @param {Record<string, string>} values */
async function save({ report = '', ...query }) {
  const { name, headers } = await download(at`reports/${report}`, query);
  const limits = [
    query.account && `the account ${query.account}`,
    query.prefix && `names that start with “${query.prefix}”`,
    query.set && `the Set ${query.set}`,
  ].filter(Boolean);
  return headers.get('twinbook-balanced') === 'false'
    ? notice('bad', `Saved ${name}, but its debits and credits differ. Run an audit.`)
    : notice('good', `Saved ${name}.${limits.length ? ` It covers only ${limits.join(', ')}.` : ''}`);
}
