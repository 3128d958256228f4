import assert from "node:assert/strict";
import { after, beforeEach, test } from "node:test";
import { startSandbox } from "./sandbox.js";

const sandbox = await startSandbox();
after(sandbox.close);

const PURCHASE = [
  { id: "1", type: "open_account", account: "shop", currency: "USD" },
  { id: "2", type: "create_order", order: "lamp", payee: "shop", amount: 2500, currency: "USD", confirm_within: "P14D" },
  { id: "3", type: "pay_order", order: "lamp", channel: "sandbox" },
];

const balance = async (account: string) => (await sandbox.get<{ balance: number }>(`accounts/${account}`)).balance;

beforeEach(async () => {
  await sandbox.reset();
  for (const command of PURCHASE) assert.notEqual((await sandbox.send(command)).status, "rejected");
});

test("the shop waits for 13 days", async () => {
  await sandbox.advance("P13D");
  assert.equal((await sandbox.get<{ state: string }>("orders/lamp")).state, "paid");
  assert.equal(await balance("shop"), 0);
});

test("the shop is paid after 14 days", async () => {
  await sandbox.advance("P14D");
  assert.equal(await balance("shop"), 2500);
});
