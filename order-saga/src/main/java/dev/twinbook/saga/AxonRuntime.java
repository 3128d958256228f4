package dev.twinbook.saga;

import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import org.axonframework.eventhandling.EventMessage;
import org.axonframework.eventhandling.GenericEventMessage;
import org.axonframework.eventhandling.PropagatingErrorHandler;
import org.axonframework.eventhandling.Segment;
import org.axonframework.messaging.unitofwork.DefaultUnitOfWork;
import org.axonframework.modelling.saga.AnnotatedSagaManager;
import org.axonframework.modelling.saga.AssociationValue;
import org.axonframework.modelling.saga.AssociationValues;
import org.axonframework.modelling.saga.metamodel.AnnotationSagaMetaModelFactory;
import org.axonframework.modelling.saga.metamodel.SagaModel;
import org.axonframework.modelling.saga.repository.AnnotatedSagaRepository;
import org.axonframework.modelling.saga.repository.SagaStore;
import org.jspecify.annotations.Nullable;

/** Runs sagas in memory on the caller's one thread: no event store, token store or serializer, and nothing that polls. */
public final class AxonRuntime {
    private static final SagaModel<StepSaga> MODEL;

    static {
        // Axon reports its use to its vendor unless told not to.
        System.setProperty("axoniq.update-checker.disabled", "true");
        MODEL = new AnnotationSagaMetaModelFactory().modelOf(StepSaga.class);
    }

    private final AnnotatedSagaManager<StepSaga> sagas = AnnotatedSagaManager.<StepSaga>builder()
            .sagaType(StepSaga.class)
            .sagaModel(MODEL)
            .sagaFactory(StepSaga::new)
            .sagaRepository(AnnotatedSagaRepository.<StepSaga>builder()
                    .sagaType(StepSaga.class)
                    .sagaModel(MODEL)
                    .sagaStore(new IndexedStore())
                    .build())
            .listenerInvocationErrorHandler(PropagatingErrorHandler.instance())
            .build();

    public void handle(Object event) {
        EventMessage<?> message = GenericEventMessage.asEventMessage(event);
        DefaultUnitOfWork.startAndGet(message)
                .executeWithResult(() -> {
                    sagas.handle(message, Segment.ROOT_SEGMENT);
                    return event;
                })
                .optionalExceptionResult()
                .ifPresent(failure -> {
                    throw new IllegalStateException("a saga failed", failure);
                });
    }

    /** Axon's own store in memory searches every saga for each event. An association here belongs to one saga. */
    private static final class IndexedStore implements SagaStore<StepSaga> {
        private record Stored<S>(Set<AssociationValue> associationValues, S saga) implements Entry<S> {}

        private final Map<String, Stored<StepSaga>> sagas = new HashMap<>();
        private final Map<AssociationValue, String> index = new HashMap<>();

        @Override
        public Set<String> findSagas(Class<? extends StepSaga> type, AssociationValue association) {
            String id = index.get(association);
            return id == null ? Set.of() : Set.of(id);
        }

        @Override
        public <S extends StepSaga> @Nullable Entry<S> loadSaga(Class<S> type, String id) {
            Stored<StepSaga> stored = sagas.get(id);
            return stored == null ? null : new Stored<>(stored.associationValues(), type.cast(stored.saga()));
        }

        @Override
        public void deleteSaga(Class<? extends StepSaga> type, String id, Set<AssociationValue> associations) {
            sagas.remove(id);
            associations.forEach(index::remove);
        }

        @Override
        public void insertSaga(
                Class<? extends StepSaga> type, String id, StepSaga saga, Set<AssociationValue> associations) {
            sagas.put(id, new Stored<>(Set.copyOf(associations), saga));
            associations.forEach(association -> index.put(association, id));
        }

        @Override
        public void updateSaga(
                Class<? extends StepSaga> type, String id, StepSaga saga, AssociationValues associations) {
            associations.removedAssociations().forEach(index::remove);
            insertSaga(type, id, saga, associations.asSet());
        }
    }
}
