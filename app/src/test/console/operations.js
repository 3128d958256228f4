// What the operators' pages say when something is wrong. ConsoleTest has set two transfers aside, and run a failed drill.
import assert from 'node:assert/strict';
import { before, describe, test } from 'node:test';
import { call, eventually, open, submit } from './browser.js';
import { setBank, tellRedis } from './servers.js';
import { dialog, page, press, region, see, visit } from './signed-in.js';

const KEY = 'twinbook:account:ops-spoilt@local';

/** @param {string} from @param {string} to @param {number} amount */
const pay = (from, to, amount) => ({ id: `${from}-to-${to}`, type: 'transfer', from, to, amount, currency: 'USD' });

/** @param {string} text */
const row = (text) => page.getByRole('row').filter({ hasText: text });

/** @param {string} role */
async function spoil(role) {
  const right = await eventually(async () => {
    const value = /{.*"balance":250.*}/.exec(await tellRedis(role, ['GET', KEY]))?.[0];
    assert.ok(value);
    return value;
  });
  const writable = (/** @type {boolean} */ is) => ['CONFIG', 'SET', 'replica-read-only', is ? 'no' : 'yes'];
  await tellRedis(role, writable(true), ['SET', KEY, String(right).replace(':250', ':999')], writable(false));
}

describe('operations', () => {
  before(async () => {
    await submit([
      ...['ops-one', 'ops-two'].map((account) => open(account, { allow_negative: true })),
      ...['ops-spoilt', 'risky.ops'].map((account) => open(account)),
      pay('ops-one', 'ops-spoilt', 250),
    ]);
  });

  test('a drill of a damaged backup is listed as failed, with its reason', async () => {
    await visit('drills');
    const newest = region('Latest drills').locator('tbody tr').first();
    await see('failed', newest);
    await see('is damaged', newest);
  });

  test('an open page shows a new alert, which leads to its payments', async () => {
    await visit('alerts?account=risky.ops');
    await see('No risk rule has fired');
    await page.getByRole('searchbox').fill('half typed');
    await submit([pay('ops-one', 'risky.ops', 300), pay('ops-two', 'risky.ops', 4)]);
    await page.getByRole('link', { name: 'crowd' }).waitFor();
    assert.equal(await page.getByRole('searchbox').inputValue(), 'half typed');
    await page.getByRole('link', { name: 'crowd' }).click();
    await see('+3.00 USD', row('ops-one-to-risky.ops'));
    await see('ops-two@local', row('ops-two-to-risky.ops'));
  });

  test('a form outlasts the reloads around it, but not a click on its menu item', async () => {
    await visit('redis');
    await page.getByLabel('Key', { exact: true }).fill('twinbook:acc');
    await (await page.waitForResponse(/v1\/cache$/)).finished();
    await page.keyboard.type('ount');
    assert.equal(await page.getByLabel('Key', { exact: true }).inputValue(), 'twinbook:account');
    await page.getByRole('link', { name: 'Redis', exact: true }).click();
    await eventually(async () => assert.equal(await page.getByLabel('Key', { exact: true }).inputValue(), ''));
  });

  test('with the audit switched off, a wrong key is found on any server, and its findings close', async (t) => {
    await call('POST', 'switches/audit', { mode: 'off' });
    t.after(() => call('POST', 'switches/audit', { mode: 'auto' }));
    await spoil('replica');
    await visit(`redis?key=${KEY}`);
    await press('Look up');
    await see('differs from the log on the Redis replica');
    await page.getByRole('row', { name: 'balance 999 250', exact: true }).waitFor();
    await press('Refresh from the log');
    await see('agrees with the log');

    await spoil('master');
    await visit('audit');
    await see('checks nothing now: it is switched off');
    assert.equal(await page.getByRole('cell', { name: 'yes', exact: true }).count(), 0);
    await press('Run an audit');
    await see('2 differences in local, 0 mended.');
    const unmended = row('ops-spoilt').getByText('unmended');
    await unmended.nth(1).waitFor();
    await page.getByRole('row', { name: 'balance 999 250', exact: true }).first().waitFor();
    await press('Audit and repair');
    await see(/, [12] mended/);
    await unmended.first().waitFor({ state: 'detached' });
  });

  test('a bank line that is kept open is sick while it fails', async (t) => {
    const line = 'line:sandbox:1';
    const payouts = Array.from({ length: 6 }, (_, i) => ({
      id: `ops-payout-${i}`,
      type: 'payout',
      account: 'ops-one',
      channel: 'sandbox',
      amount: 1,
      currency: 'USD',
      destination: 'DE89',
    }));
    const sickLine = region('Routes').getByRole('row', { name: `${line} sick` });
    /** @returns {Promise<{time: string, state: string}[]>} */
    const decisions = async () => (await call('GET', `routes/decisions?route=${line}`)).decisions;

    await call('POST', `routes/${line}`, { mode: 'open' });
    t.after(async () => {
      await setBank('a', 'normal');
      // An unfinished payout would use up what a later test tells the bank to do.
      await submit(payouts);
      await sickLine.waitFor({ state: 'detached' });
      await call('POST', `routes/${line}`, { mode: 'auto' });
    });
    await visit('routes');
    // Other tests make this line sick too, and their decisions stay listed.
    await sickLine.waitFor({ state: 'detached' });
    const earlier = (await decisions()).map(({ time }) => time);

    await setBank('a', 'down');
    await call('POST', 'commands', payouts);

    await sickLine.filter({ hasText: 'kept open by' }).waitFor();
    const decidedAt = await eventually(async () => {
      const decision = (await decisions()).find(({ time, state }) => state === 'sick' && !earlier.includes(time));
      assert.ok(decision);
      return decision.time;
    });
    await region('Decisions')
      .getByRole('row', { name: `${line} sick` })
      .locator(`time[datetime="${decidedAt}"]`)
      .waitFor();
  });

  test('set-aside payments are shown until they are handled, and a double click resubmits them once', async () => {
    await visit('');
    await see('An accepted loss took 2 events out of the Set local.');
    await page.getByRole('link', { name: 'See them' }).click();
    await see('+3.00 USD', row('aside-booked'));
    await press('Resubmit');
    await see('3.00 USD', dialog);
    await see('insufficient funds', dialog);
    assert.equal((await call('GET', 'accounts/aside-payee')).balance, 0);
    await dialog.getByRole('button', { name: 'Resubmit' }).dblclick();
    await dialog.getByText('Booked', { exact: true }).waitFor();
    assert.equal((await call('GET', 'accounts/aside-payee')).balance, 300);
    await press('Close');

    await press('Resubmit');
    await see('Booked already', dialog);
    await press('Cancel');
    await press('Mark as handled');
    await press('Mark as handled');
    await see('They have been handled.');
    await visit('');
    assert.equal(await page.getByText('An accepted loss').count(), 0);
  });
});
