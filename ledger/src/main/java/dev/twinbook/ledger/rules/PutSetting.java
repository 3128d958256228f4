package dev.twinbook.ledger.rules;

import dev.twinbook.schemas.event.EventType;
import dev.twinbook.schemas.event.Setting;
import dev.twinbook.schemas.reply.Reason;
import org.jspecify.annotations.Nullable;

/**
 * Changes a value in the control Set. No client can send it.
 *
 * @param value null to remove it
 * @param ifVersion the version that it must have now, 0 for none; null for any
 */
public record PutSetting(
        String key, @Nullable String value, @Nullable Long ifVersion) implements Action {
    @Override
    public EventType decide(EventDraft draft) throws Refusal {
        Setting current = draft.state.get(StateTable.SETTINGS, key);
        long version = current == null ? 0 : current.version();
        if (ifVersion != null && ifVersion != version) {
            throw new Refusal(Reason.VERSION_CONFLICT, key + " is at version " + version);
        }
        draft.setting = new Setting(key, value, version + 1);
        return EventType.SETTING_CHANGED;
    }
}
