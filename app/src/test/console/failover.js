// A planned move and the way back, on a sandbox with the cities shanghai and tianjin.
import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { call, eventually } from './browser.js';
import { dialog, page, press, region, see, visit } from './signed-in.js';

/** @returns {Promise<string | undefined>} */
async function writingCity() {
  /** @type {import('../../../../admin/src/main/resources/console/answers.js').Status} */
  const { sets } = await call('GET', 'status');
  return sets.find(({ set }) => set === 'shanghai')?.writer?.city;
}

describe('failover', () => {
  test('a Set moves only once its name is typed', async () => {
    await see('in step', region('Cities and Sets'));
    await visit('failover');

    await press('Move shanghai to tianjin');
    await page.keyboard.type('tianjin');
    await page.keyboard.press('Enter');
    await page.getByText('That is not “shanghai”.').waitFor();
    await page.keyboard.press('Escape');
    assert.equal(await writingCity(), 'shanghai');

    for (const city of ['tianjin', 'shanghai']) {
      await press(`Move shanghai to ${city}`);
      await page.keyboard.type('shanghai');
      await page.keyboard.press('Enter');
      await dialog.waitFor({ state: 'detached' });
      await eventually(async () => assert.equal(await writingCity(), city));
    }
  });
});
