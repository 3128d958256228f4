package dev.twinbook.replication.protocol;

import dev.twinbook.runtime.UnavailableException;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.function.Supplier;

/** Carries calls to the simulated stores, and loses, delays, repeats or fails to answer some of them. */
final class SimulatedNetwork {
    private enum Fault {
        LOST,
        ANSWER_LOST,
        LATE,
        REPEATED
    }

    /** Made once, as filling in a stack trace would take most of the time. */
    private final UnavailableException noAnswer = new UnavailableException("no answer");

    private final Random random;
    private final Set<String> cuts = new HashSet<>();
    private final List<Runnable> late = new ArrayList<>();
    private double faultRate;

    SimulatedNetwork(Random random) {
        this.random = random;
    }

    void failAt(double rate) {
        faultRate = rate;
    }

    void cutOrHeal(String from, String to) {
        if (!cuts.remove(from + to)) {
            cuts.add(from + to);
        }
    }

    void heal() {
        cuts.clear();
    }

    void deliverOneLate() {
        if (!late.isEmpty()) {
            late.remove(random.nextInt(late.size())).run();
        }
    }

    void deliverAllLate() {
        late.forEach(Runnable::run);
        late.clear();
    }

    void dropLate() {
        late.clear();
    }

    <T> T reach(Class<T> type, T store, String from, String to, Task task) {
        return type.cast(Proxy.newProxyInstance(
                type.getClassLoader(),
                new Class<?>[] {type},
                (proxy, method, arguments) ->
                        task.call(() -> carry(from + to, () -> invoke(store, method, arguments)))));
    }

    private Object carry(String route, Supplier<Object> call) {
        if (cuts.contains(route)) {
            throw noAnswer;
        }
        if (random.nextDouble() >= faultRate) {
            return call.get();
        }
        Runnable unanswered = () -> {
            Object unused = call.get();
        };
        switch (Fault.values()[random.nextInt(Fault.values().length)]) {
            case LOST -> {}
            case ANSWER_LOST -> unanswered.run();
            case LATE -> late.add(unanswered);
            case REPEATED -> {
                late.add(unanswered);
                return call.get();
            }
        }
        throw noAnswer;
    }

    private static Object invoke(Object store, Method method, Object[] arguments) {
        try {
            return method.invoke(store, arguments);
        } catch (InvocationTargetException e) {
            throw new AssertionError(e.getCause().getMessage(), e.getCause());
        } catch (IllegalAccessException e) {
            throw new LinkageError(e.getMessage(), e);
        }
    }
}
