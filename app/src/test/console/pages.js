// Every page, as its user works it, on a sandbox with the Sets local and local-2.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { after, before, describe, test } from 'node:test';
import { major } from '../../../../admin/src/main/resources/console/format.js';
import { address, call, eventually, open, submit, token } from './browser.js';
import { page, press, region, see, signIn, visit } from './signed-in.js';

const MARKUP = '<img src=x onerror=alert(1)> & "quoted"';
const BEYOND_DOUBLES = '9007199254740993';

/** @param {string} id @param {string} to @param {number | string} amount @param {object} [more] */
const give = (id, to, amount, more) => ({
  id,
  type: 'transfer',
  from: 'web-bank',
  to,
  amount,
  currency: 'USD',
  ...more,
});
/** @param {string} order */
const create = (order) => ({
  id: `create-${order}`,
  type: 'create_order',
  order,
  payee: 'web-shop',
  amount: 10_000,
  currency: 'USD',
  confirm_within: 'P1D',
});

let endpoint = '';
/** @type {unknown[]} */
const heard = [];
const merchant = createServer((request, response) => {
  heard.push(request.headers['webhook-id']);
  response.writeHead(204).end();
});

describe('every page', () => {
  before(async () => {
    await new Promise((listening) => merchant.listen(0, '127.0.0.1', () => listening(null)));
    const { port } = /** @type {import('node:net').AddressInfo} */ (merchant.address());

    await submit([
      open('web-bank', { allow_negative: true }),
      open('web-other-bank', { allow_negative: true }),
      ...['web-whale', 'web-shop', 'web-till', 'risky.web', 'web-buyer@local-2'].map((account) => open(account)),
      give('web-large', 'web-whale', BEYOND_DOUBLES, { reference: MARKUP, metadata: { [MARKUP]: MARKUP } }),
      give('web-fund', 'web-buyer@local-2', 10_000),
      give('web-risk-1', 'risky.web', 500),
      give('web-risk-2', 'risky.web', 7, { from: 'web-other-bank' }),
      give('web-sale', 'web-till', 8050, { reference: 'INV-7' }),
      give('web-reserve', 'web-shop', 9, { type: 'hold', hold: 'web-hold' }),
    ]);
    await call(
      'POST',
      'commands',
      Array.from({ length: 30 }, (_, i) => give(`web-small-${i}`, 'web-whale', 2)),
    );
    endpoint = (await call('POST', 'endpoints', { payee: 'web-shop', url: `http://127.0.0.1:${port}/secret-path` })).id;
    // Enough notifications of other orders on both sides that finding this one's takes more than one round.
    await call(
      'POST',
      'commands',
      Array.from({ length: 40 }, (_, i) => create(i === 21 ? 'web-order' : `web-other-${i}`)),
    );
    await submit([{ id: 'web-pay', type: 'pay_order', order: 'web-order', payer: 'web-buyer@local-2' }]);
    await Promise.all(
      ['accounts/web-whale/entries', 'orders/web-order/events'].map((path) => eventually(() => call('GET', path))),
    );
  });

  after(async () => {
    await call('DELETE', `endpoints/${endpoint}`);
    merchant.close();
    merchant.closeAllConnections();
  });

  test('amounts are exact, in any scale', () => {
    assert.equal(major('-9223372036854775808', 2), '-92,233,720,368,547,758.08');
    assert.equal(major(-5, 3), '-0.005');
    assert.equal(major(1000, 0), '1,000');
    assert.equal(major(1, 18), '0.000000000000000001');
  });

  test('nothing shows without a token', async () => {
    const policy = (await fetch(address)).headers.get('content-security-policy');
    assert.match(String(policy), /default-src 'none'; script-src 'self';/);
    await press('Sign out');
    await page.getByLabel('Token').waitFor();
    assert.equal(await page.evaluate(() => sessionStorage.length), 0);
    await signIn('wrong');
    await see('Unknown token.');
    await signIn(token);
    await page.getByRole('heading', { name: 'Overview' }).waitFor();
  });

  test('the overview draws the Sets, and the traffic', async () => {
    await visit('');
    await see('local-2', region('Cities and Sets'));
    await region('Throughput, per second').locator('canvas').waitFor();
    const legend = region('Throughput, per second').locator('.u-value').first();
    const first = await legend.textContent();
    await eventually(async () => assert.notEqual(await legend.textContent(), first));
  });

  test('the keyboard leads from a search to an account', async () => {
    await page.keyboard.press('/');
    await page.keyboard.type('web-wha');
    await page.keyboard.press('Enter');
    await page.getByRole('link', { name: 'web-whale@local' }).waitFor();
    await page.keyboard.press('Tab');
    await page.keyboard.press('Enter');
    await see('90,071,992,547,410.53 USD', page.locator('.tiles'));
    await see('90,071,992,547,410.53 USD', region('Balance over time'));
  });

  test("entries are exact, and users' text stays text", async () => {
    await visit('accounts/web-whale');
    await press('Older');
    await see('+90,071,992,547,409.93', region('Entries'));
    await see(MARKUP, region('Entries'));
    await visit(`search?q=${encodeURIComponent(MARKUP)}`);
    await page.getByRole('link', { name: 'web-large' }).click();
    await see(MARKUP, page.locator('.facts'));
    await see('+90,071,992,547,409.93 USD', region('Entries'));
    assert.equal(await page.locator('main img').count(), 0);
  });

  test('a search ignores the letter case, and says when there is more', async () => {
    await visit('search?q=inv-7');
    await page.getByRole('link', { name: 'web-sale' }).waitFor();
    assert.equal(await page.getByText('There are more hits').count(), 0);
    await visit('search?q=web-other-');
    await see('There are more hits');
    await visit('search?q=web-nothing');
    await see('Nothing was found.');
  });

  test("a list's filters and page are in its address", async () => {
    await visit('transactions');
    await page.getByLabel('Metadata key').fill(MARKUP);
    await page.getByLabel('Metadata value').fill(MARKUP);
    await press('Show');
    await page.waitForURL(/key=/);
    await page.reload();
    await page.getByRole('link', { name: 'web-large' }).waitFor();
    assert.equal(await page.locator('tbody tr').count(), 1);
    assert.equal(await page.getByLabel('Metadata key').inputValue(), MARKUP);

    await visit('orders?payee=web-shop&state=created&limit=30');
    assert.equal(await page.getByLabel('State').inputValue(), 'created');
    await page.getByRole('link', { name: 'Next page' }).click();
    await page.getByRole('link', { name: 'First page' }).waitFor();
    assert.equal(await page.locator('tbody tr').count(), 9);
    await page.goBack();
    await page.getByRole('link', { name: 'Next page' }).waitFor();
    assert.equal(await page.locator('tbody tr').count(), 30);

    await visit('accounts?prefix=web-ti');
    await see('80.50 USD');
    await visit('accounts?key=tier');
    await see('Give both a metadata key and its value.');
    await visit('holds?account=web-shop&state=held');
    await page.getByRole('link', { name: 'web-hold@local' }).click();
    await see('0.09 USD', page.locator('.tiles'));
  });

  test("an account's entries show their counterparty, and add up on its statement", async () => {
    await visit('accounts/web-till');
    await see('web-bank@local', region('Entries'));
    await page.getByRole('link', { name: 'Statement', exact: true }).click();
    await see('By effective date');
    await see('+80.50', region('Entries'));
    await visit('statement/web-till?to=2001-01-31');
    await see('No entry counts in these days.');
  });

  test('a click leads from a line of a report to its accounts and their entries', async () => {
    for (const report of ['income-statement', 'general-ledger', 'balance-sheet']) {
      await visit(`${report}?prefix=web-ti`);
      await see('Only names that start with “web-ti”.');
    }
    await see('80.50 USD', region('USD'));
    await region('USD').getByRole('link').first().click();
    await page.getByRole('link', { name: 'web-till@local' }).click();
    await page.getByRole('link', { name: 'web-sale' }).click();
    await see('INV-7', page.locator('.facts'));
  });

  test('an order shows its states, history, steps and notifications', async () => {
    await eventually(async () => {
      await visit('orders/web-order');
      assert.equal(await region('Notifications').getByText('delivered', { exact: true }).count(), 3);
    });
    await page.getByRole('img', { name: 'States so far: created, paying, paid' }).waitFor();
    await see('order paid', region('History'));
    await see('Fees kept', region('Parts'));
    await see('succeeded', region('Saga steps'));
    assert.doesNotMatch(String(await page.textContent('main')), /secret-path/);
    const notification = String(await region('Notifications').locator('small').first().textContent());
    assert.match(notification, /-22$/);
    await press('Resend');
    await press('Resend');
    await page.getByRole('dialog').waitFor({ state: 'detached' });
    const resent = await region('Notifications').getByText(/^ep_/).last().textContent();
    await eventually(async () => assert.ok(heard.filter((id) => id === resent).length > 1));
    for (const id of ['web-pay', notification]) {
      await eventually(async () => {
        await visit(`search?q=${id}`);
        assert.equal(await page.getByRole('link', { name: 'web-order@local' }).count(), 1);
      });
    }
  });

  test('a report is downloaded', async () => {
    await visit('reports?account=web-whale');
    await page.getByLabel('Format').selectOption('csv');
    const [file] = await Promise.all([page.waitForEvent('download'), press('Download')]);
    assert.match(file.suggestedFilename(), /^statement_web-whale@local_to-\d{4}-\d\d-\d\d\.csv$/);
    assert.match(readFileSync(await file.path(), 'utf8'), /90071992547409\.93/);
  });

  test('Redis shows its servers, and a key', async () => {
    await visit('redis?key=twinbook:account:web-whale');
    await see('MiB', region('Master and replicas'));
    await see('up', region('Sentinels'));
    await press('Look up');
    await see('"balance":9007199254741053');
    await see('agrees with the log');
  });

  test("a risk alert shows its amounts in the currency's scale", async () => {
    await eventually(async () => {
      await visit('alerts?account=risky.web');
      assert.equal(await page.getByRole('cell', { name: '5.07 USD', exact: true }).count(), 1);
    });
  });

  test('the other pages load without an error', async () => {
    for (const path of ['steps', 'audit', 'drills', 'routes', 'failover']) {
      await visit(path);
      assert.deepEqual(await page.getByRole('alert').allTextContents(), [], path);
      assert.ok(await page.locator('main .card :is(table, .empty)').count(), path);
    }
  });

  test('errors are said, and can be tried again', async () => {
    await visit('accounts/web-nobody');
    await see('There is no account web-nobody@local.');
    await page.context().setOffline(true);
    await visit('accounts/web-till');
    await see('The node does not answer.');
    await page.context().setOffline(false);
    await press('Try again');
    await see('80.50 USD');
  });
});
