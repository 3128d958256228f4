// What shanghai's console says while parts are down, on a sandbox with the cities shanghai and tianjin.
import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { call } from './browser.js';
import { kill, tellRedis } from './servers.js';
import { cityPart, dialog, page, press, region, see, visit } from './signed-in.js';

describe('outages', () => {
  test('a city without nodes and a dead replica show as down', async () => {
    await visit('');
    await cityPart(/Redis\s+ok/).waitFor();
    await Promise.all([kill('tianjin', 'nodes'), tellRedis('replica', ['SHUTDOWN', 'NOSAVE'])]);
    await page.getByRole('columnheader', { name: /^tianjin down/ }).waitFor();
    await cityPart(/Redis\s+degraded\s*the replica .* is down/).waitFor();
  });

  test('a move to that city is pending after a reload, and can be withdrawn', async () => {
    await visit('failover');
    await press('Move shanghai to tianjin');
    await page.getByText('The city tianjin is down').waitFor();
    await page.keyboard.type('shanghai');
    await page.keyboard.press('Enter');
    await dialog.waitFor({ state: 'detached' });
    await page.reload();
    const pending = page.getByRole('row', { name: /^shanghai .*pending move to tianjin/ });
    await pending.waitFor();

    await press('Withdraw the move of shanghai');
    await press('Withdraw');
    await pending.waitFor({ state: 'detached' });
    /** @type {import('../../../../admin/src/main/resources/console/answers.js').Status} */
    const { sets } = await call('GET', 'status');
    assert.equal(sets.find(({ set }) => set === 'shanghai')?.home, 'shanghai');
  });

  test('an audit says what it could not check', async () => {
    await kill('tianjin', 'postgres');
    await visit('audit');
    await press('Run an audit');
    await see('Not checked: log in tianjin');
    await see('Not checked: Redis replica');
    assert.equal(await page.locator('.notice.good').count(), 0);
  });

  test('a dead Kafka broker shows as down', async () => {
    await visit('');
    await cityPart(/Kafka\s+ok/).waitFor();
    await kill('shanghai', 'kafka');
    await cityPart(/Kafka\s+down/).waitFor();
  });

  test('without its PostgreSQL, nothing in the city reads as ok', async () => {
    await visit('');
    await kill('shanghai', 'postgres');
    await cityPart(/PostgreSQL\s+down/).waitFor();
    await cityPart(/Nodes\s+unknown/).waitFor();
    assert.equal(await region('Cities and Sets').getByRole('listitem').locator('.good').count(), 0);
  });
});
