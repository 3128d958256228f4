// The reconciliation page, as a controller works it. Each test has an account of its own.
import assert from 'node:assert/strict';
import { before, describe, test } from 'node:test';
import { call, eventually, open, submit } from './browser.js';
import { absent, assertFitsAPhone, dialog, finish, page, press, region, see, visit } from './signed-in.js';

const HEADINGS = 'Date,Reference,Description,Amount\n';
const DAY = '2026-03-02';

/** On the ledger's clock. */
let today = '';

/** @param {string} text */
async function drop(text) {
  const dataTransfer = await page.evaluateHandle((content) => {
    const carried = new DataTransfer();
    carried.items.add(new File([content], 'the bank.csv'));
    return carried;
  }, text);
  await page.dispatchEvent('.drop', 'drop', { dataTransfer });
}

/** @param {string} text @param {string | RegExp} outcome */
async function importFile(text, outcome) {
  await drop(text);
  await press('Import');
  await see(outcome);
}

/** @param {string} account */
const balance = async (account) => (await call('GET', `accounts/${account}`)).balance;

describe('reconciliation', () => {
  before(async () => {
    await submit([
      ...['bank', 'till', 'pages', 'empty', 'mapped', 'fees', 'left', 'right', 'charges'].map((name) =>
        open(`rec-${name}`, { allow_negative: true }),
      ),
      {
        id: 'rec-sale',
        type: 'transfer',
        from: 'rec-bank',
        to: 'rec-till',
        amount: 8050,
        currency: 'USD',
        reference: 'REC-7',
      },
    ]);
    const { entries } = await call('GET', 'accounts/rec-till/entries');
    today = entries[0].time.slice(0, 10);
  });

  test('the page follows an import, a resolution, an undo and a reload', async () => {
    await visit('reconciliation');
    await page.getByLabel('Accounts').fill('rec-till');
    await drop(`${HEADINGS}${today},REC-7,<b>Bold</b>,80.05\n`);
    await press('Try without importing');
    await see('Tried the bank.csv, and imported nothing: 1 line');
    await absent('account rec-till@local', region('Reconciled so far'));
    await press('Import');
    await see('Imported the bank.csv as change 1: 1 line');
    const proof = region('Proof');
    await see('1 break is open. The proof holds.', proof);
    await see('80.50 USD', region('Ours'));
    await see('<b>Bold</b>', region('Theirs'));
    await assertFitsAPhone();

    await press('Resolve');
    await assertFitsAPhone();
    await page.keyboard.type('two digits swapped');
    await finish('Resolve');
    await absent('Imported the bank.csv');
    await page.reload();
    await see('no break is open. The proof holds.', proof);
    assert.match(await proof.getByRole('row').last().innerText(), /80\.50\s+0\.00\s+0\.00\s+-0\.45\s+0\.00\s+80\.05/);

    await see('undo the later ones first', region('History'));
    const author = await region('History').getByRole('cell').nth(2).innerText();
    await press('Undo change 2');
    assert.match(
      await dialog.innerText(),
      new RegExp(`resolution of break 1[^]*Made by\\s+${author}[^]*digits swapped`),
    );
    const [request] = await Promise.all([page.waitForRequest(/undo/), finish('Undo')]);
    assert.match(request.url(), /change=2/);
    await see('1 break is open', proof);
    await press('Undo change 1');
    await finish('Undo');
    await see('It has no statement.', proof);
    await absent('account rec-till@local', region('Reconciled so far'));
    assert.equal(await region('History').getByText('undone', { exact: true }).count(), 2);
  });

  test('resolving the only break of page 2 leads to page 1, and the rest are adjusted at once', async () => {
    await visit('reconciliation?account=rec-pages');
    const lines = Array.from({ length: 21 }, (_, i) => `${DAY},P-${i},,-${i + 1}.00\n`);
    await importFile(HEADINGS + lines.join(''), '21 breaks are open');
    await press('Next');
    await see('Page 2');
    await press('Resolve');
    await page.keyboard.type('not ours');
    await finish('Resolve');
    await see('20 breaks are open');
    await eventually(async () => assert.equal(await page.getByRole('article').count(), 20));
    await absent('No break is open');

    await press('Choose all 20');
    await page.getByRole('button', { name: 'Resolve the 20 chosen' }).waitFor();
    await page.getByLabel('Choose break 1', { exact: true }).uncheck();
    await press('Resolve the 19 chosen');
    await page.keyboard.type('bank charges');
    await page.getByLabel('Book -209.00 USD against this account').fill('rec-fees');
    await finish('Resolve');
    await see('1 break is open');
    assert.equal(await balance('rec-fees'), 20_900);
  });

  test('a file that changes nothing is not called imported', async () => {
    await visit('reconciliation?account=rec-empty');
    await importFile(HEADINGS, 'Nothing was imported from the bank.csv: it has no line.');
    await see('give the “First day” and the “Last day”');
    await importFile(`${HEADINGS}${DAY},E-1,,1.00\n`, 'Imported the bank.csv');
    await importFile(`${HEADINGS}${DAY},E-1,,1.00\n`, 'earlier files had all its lines');
  });

  test("errors name the form's fields", async () => {
    await visit('reconciliation?account=rec-mapped');
    await importFile(`${HEADINGS}01/02/2026,A,,1.00\n`, /with “Dates” (day|month) first or/);
    await page.getByLabel('Time zone').fill('Mars');
    await importFile(HEADINGS, '“Time zone” must be a time zone');
    await page.getByLabel('Time zone').clear();
    await importFile(`${HEADINGS}${DAY},A,,a--sheet\n`, "'a--sheet'");
  });

  test('columns are picked from a preview, and the profile reads later files', async () => {
    await visit('reconciliation?account=rec-mapped');
    /** @param {string} line */
    const file = (line) => `Kontoauszug\nWann;<i>Wofür</i>;Wieviel\n${line}\n`;
    await importFile(file('02.03.2026;M-1;1,50'), 'name the columns with “Pick the columns”');
    await press('Pick the columns');
    await see('02.03.2026', dialog.getByRole('table'));
    await dialog.locator('[name="date.0"]').selectOption({ label: '1: Wann' });
    await dialog.locator('[name="reference.0"]').selectOption({ label: '2: <i>Wofür</i>' });
    await press('Save the profile');
    await dialog.getByRole('alert').waitFor();
    await dialog.locator('[name="amount.0"]').selectOption({ label: '3: Wieviel' });
    await dialog.getByLabel('Dates').selectOption('dmy');
    await finish('Save the profile');
    await see('Saved the profile of the account rec-mapped@local.');
    await see('1.50 USD', region('Theirs'));

    await page.reload();
    await importFile(file('03.03.2026;M-2;2,50'), 'Imported the bank.csv');
    await see('M-2', region('Theirs'));
    await page.getByText('How to read the file').click();
    await page.getByLabel('Saved profile').selectOption('ignore it');
    await importFile(`${HEADINGS}${DAY},M-4,,1.00\n`, 'as change 2');

    await drop('13.03.2026;M-5;9,00;0,10;0,20\n');
    await press('Pick the columns');
    for (const [name, column] of Object.entries({ 'date.0': '1', 'amount.0': '3', 'fee.0': '4', 'fee.1': '5' }))
      await dialog.locator(`[name="${name}"]`).selectOption(column);
    await finish('Save the profile');
    await see('4+5');
    await see('-0.30 USD', region('Import a statement'));
    await press('Remove the profile');
    await finish('Remove');
    await importFile(file('04.03.2026;M-3;2,50'), 'has no known headings');
  });

  test('two accounts are one subject, whose opening balance is stated and whose fees are booked', async () => {
    await submit([
      {
        id: 'rec-in',
        type: 'transfer',
        from: 'rec-bank',
        to: 'rec-right',
        amount: 1000,
        currency: 'USD',
        reference: 'R-1',
      },
    ]);
    await visit('reconciliation');
    await page.getByLabel('Accounts').fill('rec-right, rec-left');
    await page.getByLabel('Book fees to').fill('rec-charges');
    await page.getByLabel('Opening balance').fill('500.00');
    await importFile(`Date,Reference,Amount,Fee,Balance\n${today},R-1,10.00,0.30,509.70\n`, 'Imported the bank.csv');
    assert.equal(await balance('rec-charges'), 30);
    await visit('reconciliation?account=rec-left');
    await see('no break is open. The proof holds.', region('Proof'));
    await see('accounts rec-left@local, rec-right@local', region('Proof'));
    await press('Undo change 1');
    await see('Reverses', dialog);
    await finish('Undo');
    assert.equal(await balance('rec-charges'), 0);
  });

  test('a double click books a suggested chargeback once', async () => {
    const money = { amount: 5000, currency: 'NOK' };
    await submit([
      { id: 'open-rec-shop', type: 'open_account', account: 'rec-shop', currency: 'NOK' },
      { id: 'rec-create', type: 'create_order', order: 'rec-order-1', payee: 'rec-shop', ...money },
      { id: 'rec-pay', type: 'pay_order', order: 'rec-order-1', channel: 'sandbox' },
    ]);
    await eventually(async () => assert.equal(await balance('rec-shop'), 5000));
    // On that day the channel has no entry of another test.
    const later = new Date(Date.parse(today) + 10 * 86_400_000).toISOString().slice(0, 10);
    await visit('reconciliation?channel=sandbox');
    await importFile(
      `Date,Reference,Description,Amount,Currency\n${later},rec-order-1,Chargeback,-20.00,NOK\n`,
      'Imported the bank.csv',
    );
    await see('chargeback_order', region('Suggested command'));
    await assertFitsAPhone();
    await page.getByRole('button', { name: 'Book it' }).dblclick();
    await see('No break is open.');
    assert.equal(await balance('rec-shop'), 3000);
    const undo = region('History').getByRole('button').first();
    await undo.click();
    await see('Stays booked', dialog);
    await finish('Undo');
    await undo.click();
    await finish('Undo');
    await see('It has no statement.');
  });
});
