import unittest

from sandbox import Sandbox

PURCHASE = [
    {"id": "1", "type": "open_account", "account": "shop", "currency": "USD"},
    {"id": "2", "type": "create_order", "order": "lamp", "payee": "shop", "amount": 2500, "currency": "USD",
     "confirm_within": "P14D"},
    {"id": "3", "type": "pay_order", "order": "lamp", "channel": "sandbox"},
]


class EscrowTest(unittest.TestCase):
    sandbox: Sandbox

    @classmethod
    def setUpClass(cls) -> None:
        cls.sandbox = Sandbox()
        cls.addClassCleanup(cls.sandbox.close)

    def setUp(self) -> None:
        self.sandbox.reset()
        for command in PURCHASE:
            self.assertNotEqual(self.sandbox.send(command)["status"], "rejected")

    def test_the_shop_waits_for_13_days(self) -> None:
        self.sandbox.advance("P13D")
        self.assertEqual(self.sandbox.get("orders/lamp")["state"], "paid")
        self.assertEqual(self.sandbox.get("accounts/shop")["balance"], 0)

    def test_the_shop_is_paid_after_14_days(self) -> None:
        self.sandbox.advance("P14D")
        self.assertEqual(self.sandbox.get("accounts/shop")["balance"], 2500)
