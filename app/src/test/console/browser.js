// Opens the console of the sandbox that SANDBOX names, in the machine's own Chromium.
import assert from 'node:assert/strict';
import { existsSync, readFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { chromium } from 'playwright-core';

const PATIENCE_MILLIS = 60_000;

/** @type {{token: string, channels: {sandbox: {url: string}}, cities: Record<string, {http: string[], admin: string[], postgres: string}>}} */
const sandbox = JSON.parse(readFileSync(join(String(process.env.SANDBOX), 'sandbox.json'), 'utf8'));
const city = Object.values(sandbox.cities)[0];
export const token = sandbox.token;
export const postgres = String(city?.postgres);
export const address = `${city?.admin[0]}/`;

/** Calls the payments port. @param {string} method @param {string} path @param {unknown} [body] @returns {Promise<any>} */
export async function call(method, path, body) {
  const headers = { authorization: `Bearer ${token}` };
  const response = await fetch(`${city?.http[0]}/v1/${path}`, { method, headers, body: JSON.stringify(body) });
  assert.ok(response.ok, `${path}: ${response.status}`);
  return response.json();
}

/** Sets how the simulated bank behaves. @param {object} behaviour */
export async function tellBank(behaviour) {
  const request = { method: 'POST', headers: { authorization: `Bearer ${token}` }, body: JSON.stringify(behaviour) };
  assert.ok((await fetch(`${sandbox.channels.sandbox.url}/control`, request)).ok);
}

/** @param {string} account @param {object} [more] */
export const open = (account, more) => ({
  id: `open-${account}`,
  type: 'open_account',
  account,
  currency: 'USD',
  ...more,
});

/** Sends commands in turn, each until it is accepted. @param {object[]} commands */
export async function submit(commands) {
  for (const command of commands) {
    await eventually(async () => {
      const [reply] = await call('POST', 'commands', [command]);
      assert.equal(reply.status, 'accepted', JSON.stringify(reply));
    });
  }
}

/** @param {() => Promise<unknown>} check repeated until it no longer throws */
export async function eventually(check) {
  for (const end = Date.now() + PATIENCE_MILLIS; ; await new Promise((wake) => setTimeout(wake, 100))) {
    try {
      return await check();
    } catch (failure) {
      if (Date.now() > end) throw failure;
    }
  }
}

function findChromium() {
  const onPath = String(process.env.PATH)
    .split(delimiter)
    .map((folder) => join(folder, 'chromium'));
  const found = process.env.CHROMIUM ?? onPath.find(existsSync);
  assert.ok(found, 'put chromium on the PATH, or name it in CHROMIUM');
  return found;
}

/** `faults` collects script errors, breaches of the content security policy, and requests to anywhere else. */
export async function openConsole() {
  const browser = await chromium.launch({
    executablePath: findChromium(),
    // Without a UTF-8 locale, Chromium drops a download's name that is not ASCII.
    env: { ...process.env, LC_ALL: 'C.UTF-8' },
    args: [
      '--disable-gpu',
      '--disable-quic',
      '--disable-background-networking',
      '--disable-component-update',
      '--disable-sync',
    ],
  });
  const page = await browser.newPage({ viewport: { width: 1280, height: 800 } });
  page.setDefaultTimeout(PATIENCE_MILLIS);
  /** @type {string[]} */
  const faults = [];
  page.on('pageerror', (error) => faults.push(String(error.stack)));
  page.on(
    'console',
    (line) => line.type() === 'error' && !line.text().startsWith('Failed to load') && faults.push(line.text()),
  );
  page.on('request', (request) => request.url().replace('blob:', '').startsWith(address) || faults.push(request.url()));
  await page.goto(address);
  return {
    page,
    faults,
    close: () => browser.close(),
    /** @param {string} name */
    region: (name) => page.getByRole('region', { name, exact: true }),
    /** @param {string} name */
    press: (name) => page.getByRole('button', { name, exact: true }).last().click(),
    /** @param {string} secret */
    async signIn(secret) {
      await page.getByLabel('Token').fill(secret);
      await page.keyboard.press('Enter');
    },
    /** Loads a page anew, and waits until all its parts have loaded. @param {string} path */
    async visit(path) {
      const before = await page.locator('.frame main').elementHandle();
      await page.evaluate((hash) => {
        history.pushState(null, '', hash);
        dispatchEvent(new Event('hashchange'));
      }, `#/${path}`);
      await before?.waitForElementState('hidden');
      await page.locator('[aria-busy]').first().waitFor({ state: 'detached' });
    },
  };
}
