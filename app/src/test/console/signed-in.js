// The one browser and sign-in that the scripts of a run share. A script that signs out signs in again.
import assert from 'node:assert/strict';
import { after, afterEach } from 'node:test';
import { openConsole, token } from './browser.js';

const PHONE = { width: 375, height: 700 };

const { faults, close, ...opened } = await openConsole();
export const { page, region, press, signIn, visit } = opened;
afterEach(() => assert.deepEqual(faults.splice(0), []));
after(close);
await signIn(token);
await page.getByRole('heading', { name: 'Overview' }).waitFor();

export const dialog = page.getByRole('dialog');

/** @param {string | RegExp} text @param {{getByText: typeof page.getByText}} within */
export const see = (text, within = page) => within.getByText(text).first().waitFor();

/** @param {string | RegExp} text @param {{getByText: typeof page.getByText}} within */
export const absent = async (text, within = page) =>
  assert.equal(await within.getByText(text).count(), 0, String(text));

/** Presses a dialog's button, and waits until the page has taken the change in. @param {string} button */
export async function finish(button) {
  await press(button);
  await dialog.waitFor({ state: 'detached' });
}

/** A part of the city on the overview. @param {RegExp} text */
export const cityPart = (text) => region('Cities and Sets').getByRole('listitem').filter({ hasText: text });

export const menuPaths = () =>
  page
    .locator('nav a:not(.brand)')
    .evaluateAll((links) => links.map((link) => String(link.getAttribute('href')).slice(2)));

/** Checks that nothing is off the side of a phone, and that no button covers a title. */
export async function assertFitsAPhone() {
  const desk = page.viewportSize();
  await page.setViewportSize(PHONE);
  const misplaced = await page.evaluate(async (width) => {
    // A plot takes its new width one frame later.
    for (let frame = 0; frame < 2; frame++) await new Promise(requestAnimationFrame);
    const all = (/** @type {string} */ selector) => [...document.querySelectorAll(selector)];
    const offTheSide = all(':is(.frame, dialog) :is(a, button, input, select, td, dd, h1, h2)').filter(
      (element) => element.getBoundingClientRect().left < 0 || element.getBoundingClientRect().right > width,
    );
    const covering = all('.corner').filter(
      (corner) =>
        corner.getBoundingClientRect().top <
        Number(corner.closest('.card')?.querySelector('h2')?.getBoundingClientRect().bottom),
    );
    return [...offTheSide, ...covering].map((element) => element.outerHTML.slice(0, 200));
  }, PHONE.width);
  await page.setViewportSize(desk ?? PHONE);
  assert.deepEqual(misplaced, [], page.url());
}
