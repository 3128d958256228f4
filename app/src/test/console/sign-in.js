// Signing in at the provider that OidcTest runs, and with tokens that may do little.
import assert from 'node:assert/strict';
import { after, afterEach, test } from 'node:test';
import { address, call, openConsole, token } from './browser.js';

const { issuer } = (await call('GET', 'status')).oidc;
const { page, faults, close, press, signIn, visit } = await openConsole();
afterEach(() =>
  assert.deepEqual(
    faults.splice(0).filter((fault) => !fault.startsWith(new URL(issuer).origin)),
    [],
  ),
);
after(close);

const user = page.getByLabel('Signed in as');
const menu = () => page.getByRole('navigation', { name: 'Pages' }).locator('a:not(.brand)').allInnerTexts();

/** @param {string} subject @param {string[]} groups */
async function logIn(subject, groups) {
  await page.locator('[name=username]').fill(subject);
  await page.locator('[name=claims]').fill(JSON.stringify({ groups, email: `${subject}@example.com` }));
  await press('Log in');
}

/** Changes what the tab has stored. @param {string} key @param {object} change */
const tamper = (key, change) =>
  page.evaluate(
    (it) => sessionStorage.setItem(it.key, JSON.stringify({ ...JSON.parse(sessionStorage[it.key]), ...it.change })),
    { key, change },
  );

test('a person signs in with PKCE, and comes back to the same page', async () => {
  await page.goto(`${address}#/routes`);
  await press('Continue with single sign-on');
  await page.waitForURL(`${issuer}/**`);
  const asked = new URL(page.url()).searchParams;
  assert.equal(asked.get('code_challenge_method'), 'S256');
  assert.ok(asked.get('state') && asked.get('nonce'));
  await logIn('night-shift', ['ops']);
  await user.getByText('night-shift@example.com').waitFor();
  assert.equal(page.url(), `${address}#/routes`);
  assert.ok(!(await menu()).includes('Accounts'));
});

test('a token that is refused is renewed unnoticed, and a reload keeps the session', async () => {
  await tamper('twinbook-grant', { token: 'stale' });
  await page.reload();
  await user.getByText('night-shift@example.com').waitFor();
});

test('signing out also ends the session at the provider', async () => {
  const ended = page.waitForRequest((request) => request.url().includes('/endsession?id_token_hint='));
  await press('Sign out');
  await (await ended).response();
  await page.waitForURL(address);
  await page.getByLabel('Token').waitFor();
  assert.equal(await page.evaluate(() => sessionStorage.length), 0);
});

test('an answer with another state or nonce signs nobody in', async () => {
  await page.goto(`${address}?state=planted&code=x`);
  await page.getByText('This sign-in did not begin in this tab').waitFor();
  await page.route(
    '**/v1/sign-in/token',
    (route) => route.continue({ postData: JSON.stringify({ ...route.request().postDataJSON(), nonce: 'other' }) }),
    { times: 1 },
  );
  await press('Continue with single sign-on');
  await logIn('night-shift', ['ops']);
  await page.getByText(/ID token is refused.*nonce/).waitFor();
});

test('someone in no known group is told so', async () => {
  await press('Continue with single sign-on');
  await logIn('visitor', ['choir']);
  await page.getByText('names no group').waitFor();
});

test('an administrator finds who did what', async () => {
  await call('POST', 'switches/reports', { mode: 'on', reason: '<b>month end</b>' });
  await call('POST', 'switches/reports', { mode: 'auto' });
  await signIn(token);
  await visit('activity?kind=switch');
  await page
    .getByRole('row', { name: 'removed' })
    .first()
    .getByRole('deletion')
    .getByText('<b>month end</b>')
    .waitFor();
  await press('Sign out');
});

test('a token is shown only what it may do, and is told when it is revoked', async () => {
  /** @type {string[]} */
  const refused = [];
  page.on('response', (response) => response.status() === 403 && refused.push(response.url()));
  for (const [name, scope, ...prefixes] of /** @type {[string, string][]} */ ([
    ['web-write', 'write'],
    ['web-operate', 'operate'],
    ['web-finance', 'finance'],
    ['web-shop', 'read', 'shop.'],
    ['web-read', 'read'],
  ])) {
    await signIn((await call('POST', 'tokens', { name, scopes: [scope], prefixes })).secret);
    await user.getByText(name).waitFor();
    assert.equal((await menu()).length === 0, scope === 'write');
    for (const link of await page
      .locator('nav[aria-label=Pages] a')
      .evaluateAll((all) => all.map((a) => a.getAttribute('href')))) {
      await visit(String(link).slice(2));
      if (scope !== 'read') continue;
      const changes = page.getByRole('button', { name: /audit|repair|block|keep open|move|import|resolve|rebuild/i });
      assert.deepEqual(await changes.allInnerTexts(), [], `${name} at ${link}`);
    }
    assert.deepEqual(refused, [], name);
    await visit('alerts');
    await page.getByText(`${name} may not open this page`).waitFor();
    await call('DELETE', `tokens/${name}`);
    await page.reload();
    await page.getByText('your token was revoked or has expired').waitFor();
  }
});
