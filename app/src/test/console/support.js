// What a support desk does: explaining a balance, and changes that show their effect first and are made once.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { after, before, describe, test } from 'node:test';
import { age, minor } from '../../../../admin/src/main/resources/console/format.js';
import { call, eventually, open, postgres, submit, tellBank, token } from './browser.js';
import { assertFitsAPhone, dialog, menuPaths, page, press, region, see, signIn, visit } from './signed-in.js';

const PAYOUTS = ['desk-out-1', 'desk-out-2', 'desk-out-3'];

/** @param {string} id @param {string} from @param {string} to @param {number} amount @param {object} [more] */
const move = (id, from, to, amount, more) => ({ id, type: 'transfer', from, to, amount, currency: 'USD', ...more });
/** @param {string} account */
const balance = async (account) => (await call('GET', `accounts/${account}`)).balance;

/** @param {string} name */
const button = (name) => dialog.getByRole('button', { name, exact: true });

/** @param {string} amount */
async function previewRefund(amount) {
  await press('Refund');
  await dialog.getByLabel('Amount in USD').fill(amount);
  await press('Show the effect');
}

/** The next command arrives, and its answer does not. */
const loseNextAnswer = () =>
  page.route('**/v1/commands', (route) => route.fetch().then(() => route.abort()), { times: 1 });

describe('support', () => {
  before(async () => {
    await submit([
      open('desk.bank', { allow_negative: true }),
      ...['desk.buyer', 'desk.shop', 'desk.late', 'desk.busy', 'desk.käse:1'].map((account) => open(account)),
      move('desk-fund', 'desk.bank', 'desk.buyer', 20_000),
      move('desk-mistake', 'desk.bank', 'desk.shop', 700),
      move('desk-hold', 'desk.buyer', 'desk.shop', 1250, { type: 'hold', hold: 'desk.hold' }),
      {
        id: 'desk-create',
        type: 'create_order',
        order: 'desk.order',
        payee: 'desk.shop',
        amount: 10_000,
        currency: 'USD',
      },
      { id: 'desk-pay', type: 'pay_order', order: 'desk.order', payer: 'desk.buyer' },
    ]);
    await call(
      'POST',
      'commands',
      Array.from({ length: 26 }, (_, i) => move(`desk-small-${i}`, 'desk.bank', 'desk.busy', 1)),
    );
    await eventually(() => call('GET', 'transactions?account=desk.busy'));
  });

  after(async () => {
    // The sandbox is shared, so no step may stay on its list.
    await tellBank({ behave: 'normal' });
    for (const { step, command, state } of (await call('GET', 'steps')).steps) {
      if (!PAYOUTS.includes(command)) continue;
      const settle = { id: `settle-${step}`, type: 'settle_step', step, outcome: 'succeeded', reason: 'tidying' };
      await submit([
        ...(state === 'open' ? [settle] : []),
        { id: `resolve-${step}`, type: 'resolve_step', step, reason: 'tidying' },
      ]);
    }
    await press('Sign out');
    await signIn(token);
  });

  test('typed amounts are exact, and ages are short', () => {
    assert.deepEqual(
      [minor('12.5', 2), minor('7', 0), minor('90071992547409.93', 2)],
      ['1250', '7', '9007199254740993'],
    );
    for (const text of ['12,50', '1,250', '1.005', '0', '-1', '1e3'])
      assert.throws(() => minor(text, 2), /such as 25.00/);
    assert.deepEqual(['PT0S', 'PT1M5S', 'PT2H', 'PT51H4M2S'].map(age), ['0 s', '1 min 5 s', '2 h 0 min', '2 d 3 h']);
  });

  test('a refund shows its effect first, and a double click makes it once', async () => {
    await visit('orders/desk.order');
    await previewRefund('100.01');
    await see('This cannot be done', dialog);
    assert.equal(await button('Refund').count(), 0);
    await dialog.getByLabel('Amount in USD').fill('10');
    await button('Show the effect').dblclick();
    await see('110.00 USD', dialog.getByRole('row', { name: /desk.buyer@local \+10.00/ }));
    assert.equal(await balance('desk.buyer'), 10_000);
    await button('Refund').dblclick();
    await see('The refund is made.', dialog);
    await press('Close');
    await see(/^10.00/, page.locator('.tiles'));
    assert.equal(await balance('desk.buyer'), 11_000);
  });

  test('after a lost answer, neither a retry nor a reload refunds twice', async () => {
    await loseNextAnswer();
    await previewRefund('1');
    await button('Refund').click();
    await see('It is not known whether this was done.', dialog);
    await button('Try again').click();
    await see('The refund is made.', dialog);
    await press('Close');

    await loseNextAnswer();
    await previewRefund('1');
    await button('Refund').click();
    await button('Try again').waitFor();
    await page.reload();
    await previewRefund('1');
    await see('it arrived although its answer was lost', dialog);
    assert.equal(await button('Refund').count(), 0);
    assert.equal(await balance('desk.buyer'), 11_200);
  });

  test('one part of a basket is refunded, and then the rest', async () => {
    const parts = [
      { part: 'books', payee: 'desk.books', amount: 5000 },
      { part: 'tea', payee: 'desk.tea', amount: 3000 },
    ];
    await submit([
      ...parts.map(({ payee }) => open(payee)),
      { id: 'desk-create-basket', type: 'create_order', order: 'desk.basket', currency: 'USD', parts },
      { id: 'desk-pay-basket', type: 'pay_order', order: 'desk.basket', payer: 'desk.bank' },
    ]);
    const balances = () => Promise.all(parts.map(({ payee }) => balance(payee)));
    await visit('orders/desk.basket');
    await previewRefund('10');
    await see('This cannot be done', dialog);
    await dialog.getByLabel('Part').selectOption('tea');
    await press('Show the effect');
    await dialog.getByRole('row', { name: /desk.tea@local -10.00/ }).waitFor();
    await assertFitsAPhone();
    await button('Refund').click();
    await press('Close');
    assert.deepEqual(await balances(), [5000, 2000]);

    await previewRefund('');
    await dialog.getByRole('row', { name: /desk.books@local -50.00/ }).waitFor();
    await button('Refund').click();
    await press('Close');
    assert.deepEqual(await balances(), [0, 0]);
    await page.getByRole('button', { name: 'Refund' }).waitFor({ state: 'detached' });
  });

  test('a transfer is reversed, and an account frozen and unfrozen', async () => {
    await visit('transactions/desk-mistake');
    await press('Reverse');
    await dialog.getByRole('row', { name: /desk.shop@local -7.00/ }).waitFor();
    await button('Reverse').click();
    await press('Close');
    await see('Reversed by');
    assert.equal(await page.getByRole('button', { name: 'Reverse' }).count(), 0);

    await visit('accounts/desk.busy');
    for (const [action, status] of Object.entries({ Freeze: 'frozen', Unfreeze: 'open' })) {
      await press(action);
      await see('No money moves.', dialog);
      await button(action).click();
      await press('Close');
      assert.equal((await call('GET', 'accounts/desk.busy')).status, status);
    }
  });

  test("an account's page explains its balance, and Back returns to the same entries", async () => {
    await visit('accounts/desk.buyer');
    await region('Open holds')
      .getByRole('row', { name: /desk.hold@local desk.shop@local.*12.50/ })
      .waitFor();
    await page.getByLabel('Booked until').fill('2001-01-31');
    await press('Show');
    await see('No entry was booked in these days.');

    await visit('accounts/desk.busy');
    await press('Older');
    await page.getByRole('link', { name: 'desk-small-0', exact: true }).click();
    await page.getByRole('heading', { name: 'Transaction desk-small-0' }).waitFor();
    await page.goBack();
    await see('Page 2', region('Entries'));
  });

  test('a lone point is drawn on an axis of a minute', async () => {
    await visit('reports');
    const labels = await page.evaluate(async (module) => {
      /** @type {string[]} */
      const drawn = [];
      const { fillText } = CanvasRenderingContext2D.prototype;
      CanvasRenderingContext2D.prototype.fillText = (text) => void drawn.push(text);
      const { element, draw } = (await import(module)).plot('Lone', [{ name: 'Lone', show: String }]);
      document.body.append(element);
      draw(['2026-01-31T12:00:00Z'], [[5]]);
      while (!drawn.some((text) => /\d[:-]\d/.test(text))) await new Promise(requestAnimationFrame);
      element.remove();
      CanvasRenderingContext2D.prototype.fillText = fillText;
      return drawn;
    }, '/console/plot.js');
    assert.ok(labels.includes('12:00:00'), labels.join());
  });

  test('while the SQL tables lag, no page says that there is nothing', async () => {
    const psql = spawn('psql', ['--quiet', '--no-psqlrc', '--set=ON_ERROR_STOP=1', postgres]);
    try {
      psql.stdin.write('begin; lock table books.positions in exclusive mode; select 1;\n');
      await Promise.race([once(psql.stdout, 'data'), once(psql, 'exit').then(() => assert.fail('psql ended'))]);
      await submit([
        move('desk-unseen', 'desk.bank', 'desk.late', 5000, { reference: 'desk-invoice' }),
        {
          id: 'desk-create-late',
          type: 'create_order',
          order: 'desk.unseen',
          payee: 'desk.late',
          amount: 1,
          currency: 'USD',
        },
      ]);
      await visit('search?q=desk-invoice');
      await see('The SQL tables of local are behind');
      await visit('orders/desk.unseen');
      await see('The events are behind');
      await see('None is known yet.', region('Saga steps'));
      await visit('accounts/desk.late');
      await see('50.00 USD', page.locator('.tiles'));
      await see('The entries are behind');
      assert.doesNotMatch(await page.innerText('main'), /no entries|No money has moved|No hold is open/);
    } finally {
      psql.stdin.end();
    }
    await see('+50.00', region('Entries'));
    assert.equal(await page.getByText('The entries are behind').count(), 0);
  });

  test('a download is named by its account and days, and that account narrows no other report', async () => {
    const download = async () =>
      (await Promise.all([page.waitForEvent('download'), press('Download')]))[0].suggestedFilename();
    await visit(`reports?account=${encodeURIComponent('desk.käse:1')}&from=2001-01-01&to=2001-01-31`);
    await page.getByLabel('Format').selectOption('csv');
    assert.equal(await download(), 'statement_desk.käse-1@local_2001-01-01_2001-01-31.csv');
    await see('It covers only the account desk.käse:1.');
    await page.getByRole('radio', { name: /^Trial balance/ }).check();
    assert.equal(await download(), 'trial-balance_2001-01-01_2001-01-31.csv');
  });

  test('payouts that hang are listed oldest first, with age, destination and advice', async () => {
    await tellBank({ behave: 'late', delay: 'PT1H', times: PAYOUTS.length });
    for (const id of PAYOUTS) {
      const payout = { type: 'payout', account: 'desk.bank', channel: 'sandbox', amount: 70, currency: 'USD' };
      await call('POST', 'commands', [{ id, ...payout, destination: 'DE89370400440532013000', name: 'Käse GmbH' }]);
    }
    await visit('steps');
    assert.deepEqual(await page.getByRole('link', { name: /^desk-out/ }).allTextContents(), PAYOUTS);
    const row = await page.getByRole('row', { name: /desk-out-1/ }).innerText();
    assert.match(row, /\d s ago.*to DE89370400440532013000 \(Käse GmbH\).*ask the bank/s);

    const paged = [];
    for (let cursor = ''; ;) {
      const { steps, next } = await call('GET', `steps?sort=oldest&limit=2${cursor}`);
      paged.push(...steps.map((/** @type {{command: string}} */ step) => step.command));
      if (!next) break;
      cursor = `&cursor=${next}`;
    }
    assert.deepEqual(
      paged.filter((id) => PAYOUTS.includes(id)),
      PAYOUTS,
    );
  });

  test("at a phone's width, nothing is off the side and no button covers a title", async () => {
    const ofOne = [
      'accounts/desk.buyer',
      'orders/desk.order',
      'holds/desk.hold',
      'transactions/desk-fund',
      'statement/desk.buyer',
      'search?q=desk',
    ];
    for (const path of [...(await menuPaths()), ...ofOne]) {
      await visit(path);
      await assertFitsAPhone();
    }
  });

  test('a step is settled and resolved', async () => {
    await visit('steps');
    const row = page.getByRole('row', { name: /desk-out-1/ });
    await row.getByRole('button', { name: 'Settle' }).click();
    await dialog.getByLabel('Reason').fill('the bank confirmed it');
    await dialog.getByLabel('What the bank did').selectOption('failed');
    await press('Show the effect');
    await dialog.getByRole('row', { name: /desk.bank@local \+0.70/ }).waitFor();
    await see('The command desk-out-1 will be rejected', dialog);
    await dialog.getByLabel('What the bank did').selectOption('succeeded');
    await press('Show the effect');
    await see('The command desk-out-1 will be accepted.', dialog);
    await button('Settle').click();
    await press('Close');
    assert.equal((await call('GET', 'commands/desk-out-1')).status, 'accepted');
    await row.getByRole('button', { name: 'Resolve' }).click();
    await dialog.getByLabel('Reason').fill('no answer will come');
    await press('Show the effect');
    await button('Resolve').click();
    await press('Close');
    await row.waitFor({ state: 'detached' });
  });

  test('a large refund says that it awaits approval, and someone else approves or declines it', async () => {
    const order = { order: 'desk.large', payee: 'desk.shop', amount: 5_000_000, currency: 'USD' };
    await submit([
      { id: 'desk-create-large', type: 'create_order', ...order },
      { id: 'desk-pay-large', type: 'pay_order', order: 'desk.large', payer: 'desk.bank' },
    ]);
    /** @param {object} rights */
    const becomeNewUser = async (rights) => {
      const { secret } = await call('POST', 'tokens', { scopes: ['read', 'write'], ...rights });
      await press('Sign out');
      await signIn(secret);
    };
    await becomeNewUser({ name: 'desk-clerk', prefixes: ['desk.'] });
    await visit('orders/desk.large');
    for (const amount of ['20000', '15000']) {
      await previewRefund(amount);
      await dialog.getByRole('row', { name: /desk.shop@local -\d\d,000.00 USD$/ }).waitFor();
      await button('Ask for approval').click();
      await see("It is not done yet: it waits for another person's approval.", dialog);
      await press('Close');
    }
    await visit('approvals');
    await see('someone else must approve it');
    assert.equal(await page.getByRole('button', { name: 'Approve' }).count(), 0);

    await becomeNewUser({ name: 'desk-lead' });
    await visit('approvals');
    await press('Decline');
    await press('Show the effect');
    await see('will be rejected: desk-lead declined it', dialog);
    await button('Decline').click();
    await press('Close');
    await page.getByText('15,000.00 USD').first().waitFor({ state: 'detached' });
    await press('Approve');
    await dialog.getByRole('row', { name: /desk.bank@local \+20,000.00/ }).waitFor();
    assert.equal((await call('GET', 'orders/desk.large')).refunded, 0);
    await button('Approve').dblclick();
    await press('Close');
    await see('Nothing that you may see awaits an approval.');
    assert.equal((await call('GET', 'orders/desk.large')).refunded, 2_000_000);
  });
});
