package dev.twinbook.finance.settlement;

import dev.twinbook.ledger.control.ControlView;
import dev.twinbook.ledger.control.ControlWriter;
import dev.twinbook.ledger.rules.Caller;
import dev.twinbook.ledger.rules.Names;
import dev.twinbook.schemas.event.Account;
import java.util.List;
import java.util.Optional;

/** The merchants that settlement pays, in the control Set. */
public final class Destinations {
    private static final String KEY = "payout-to/";

    private final ControlView view;
    private final ControlWriter control;
    private final Payouts payouts;

    public Destinations(ControlView view, ControlWriter control, Payouts payouts) {
        this.view = view;
        this.control = control;
        this.payouts = payouts;
    }

    /** By account. */
    public List<Destination> all() {
        view.refresh();
        return view.list(KEY, Destination.class);
    }

    /** @throws IllegalArgumentException if no payout could be made to it */
    public void register(Caller caller, Destination destination) {
        Account account = payouts.account(destination.account())
                .orElseThrow(() -> new IllegalArgumentException("there is no account " + destination.account()));
        if (Names.isOwn(account.account())) {
            throw new IllegalArgumentException(account.account() + " is not a merchant's account");
        }
        payouts.check(destination, account.currency());
        control.update(caller, KEY + destination.account(), Destination.class, stored -> Optional.of(destination));
    }

    public void remove(Caller caller, String account) {
        control.update(caller, KEY + account, Destination.class, stored -> Optional.empty());
    }
}
