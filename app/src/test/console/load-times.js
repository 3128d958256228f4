// For bench/run console: each page from a reload until all its parts have loaded, the first time and the second.
import assert from 'node:assert/strict';
import { call, openConsole, submit, token } from './browser.js';

const [payee, payer] = process.argv.slice(2);
await submit([
  { id: 'timed-create', type: 'create_order', order: 'timed', payee, amount: 100, currency: 'USD' },
  { id: 'timed-pay', type: 'pay_order', order: 'timed', channel: 'sandbox' },
]);
await call('GET', 'orders/timed/events');
const { entries } = await call('GET', `accounts/${payee}/entries?limit=1`);

const { page, faults, close, signIn } = await openConsole();
await signIn(token);
await page.getByRole('navigation').waitFor();
const menu = await page
  .locator('nav a:not(.brand)')
  .evaluateAll((links) => links.map((link) => String(link.getAttribute('href'))));
const pages = [
  `accounts/${payee}`,
  `accounts/${payee}?from=${entries[0].effective_on}&to=${entries[0].effective_on}`,
  `accounts/${payer}`,
  `transactions/${entries[0].command}`,
  'orders/timed',
  'search?q=u1',
  `search?q=${entries[0].command}`,
];

/** @param {string} hash */
async function millisToLoad(hash) {
  await page.evaluate((address) => history.replaceState(null, '', address), hash);
  await page.reload({ waitUntil: 'commit' });
  const loaded = await page.waitForFunction(
    () => !!document.querySelector('h1') && !document.querySelector('[aria-busy]') && performance.now(),
  );
  assert.deepEqual(await page.getByRole('alert').allTextContents(), [], hash);
  return Number(await loaded.jsonValue())
    .toFixed(0)
    .padStart(9);
}

for (const hash of [...menu, ...pages.map((path) => `#/${path}`)]) {
  console.log(`${hash.padEnd(52)} ${await millisToLoad(hash)} ms, then ${await millisToLoad(hash)} ms`);
}
await close();
assert.deepEqual(faults, []);
