package dev.twinbook.ledger.state;

import dev.twinbook.runtime.UnavailableException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiPredicate;
import org.jspecify.annotations.Nullable;
import org.rocksdb.BlockBasedTableConfig;
import org.rocksdb.BloomFilter;
import org.rocksdb.Cache;
import org.rocksdb.CompactionStyle;
import org.rocksdb.CompressionType;
import org.rocksdb.Filter;
import org.rocksdb.FlushOptions;
import org.rocksdb.IndexType;
import org.rocksdb.InfoLogLevel;
import org.rocksdb.LRUCache;
import org.rocksdb.Options;
import org.rocksdb.ReadOptions;
import org.rocksdb.RocksDB;
import org.rocksdb.RocksDBException;
import org.rocksdb.RocksIterator;
import org.rocksdb.Slice;
import org.rocksdb.Status;
import org.rocksdb.WriteBatch;
import org.rocksdb.WriteOptions;

/** A RocksDB folder without a write-ahead log: what a crash loses is replayed from the Set's log. */
final class RocksStore implements AutoCloseable {
    /** It bounds the replay after a crash. */
    private static final long MEMTABLE_BYTES = 32L << 20;

    /** After every key. */
    static final byte[] END = {Byte.MAX_VALUE};

    private static final Cache SHARED_CACHE;
    private static final Filter BLOOM;

    static {
        RocksLibrary.load();
        SHARED_CACHE = new LRUCache(96L << 20, 2, false, 0.8);
        BLOOM = new BloomFilter(10);
    }

    private final Path folder;
    private final Options options = options();
    private final WriteOptions noLog = new WriteOptions().setDisableWAL(true);
    private final boolean forWriter;
    private RocksDB db;
    private volatile @Nullable KeyFilter filter;

    /** @param forWriter only then does it keep a {@link KeyFilter}, and its scans take room in the shared cache */
    RocksStore(Path folder, boolean forWriter) {
        this.folder = folder;
        this.forWriter = forWriter;
        try {
            Files.createDirectories(folder);
            db = openOrStartAgain();
            startFilter();
        } catch (IOException | RocksDBException e) {
            throw failure(e);
        }
    }

    /** The filter reads the stored keys in the background, while {@link #write} adds the new keys. */
    private void startFilter() throws RocksDBException {
        filter = null;
        if (forWriter && db.getLongProperty("rocksdb.estimate-num-keys") < KeyFilter.USEFUL_KEYS) {
            KeyFilter fresh = new KeyFilter(folder);
            filter = fresh;
            fresh.fillFrom((first, count) -> keysFor(fresh, first, count));
        }
    }

    private synchronized List<byte[]> keysFor(KeyFilter asking, byte[] first, int count) {
        if (!asking.equals(filter)) {
            throw new UnavailableException("the state in " + folder + " was replaced");
        }
        List<byte[]> keys = new ArrayList<>();
        // This reads every key once, so it must not fill the cache.
        scan(first, END, false, (key, value) -> keys.add(key) && keys.size() < count);
        return keys;
    }

    private RocksDB openOrStartAgain() throws RocksDBException {
        try {
            return RocksDB.open(options, folder.toString());
        } catch (RocksDBException e) {
            if (!isCorruption(e)) {
                throw e;
            }
            return openEmpty();
        }
    }

    private static boolean isCorruption(RocksDBException e) {
        return e.getStatus() != null && e.getStatus().getCode() == Status.Code.Corruption;
    }

    private RocksDB openEmpty() throws RocksDBException {
        RocksDB.destroyDB(folder.toString(), options);
        return RocksDB.open(options, folder.toString());
    }

    private static Options options() {
        // Filters and indexes are in small parts within the cache, so that memory does not grow with history.
        BlockBasedTableConfig tables = new BlockBasedTableConfig()
                .setBlockCache(SHARED_CACHE)
                .setFilterPolicy(BLOOM)
                .setIndexType(IndexType.kTwoLevelIndexSearch)
                .setPartitionFilters(true)
                .setMetadataBlockSize(32 << 10)
                .setCacheIndexAndFilterBlocks(true)
                .setCacheIndexAndFilterBlocksWithHighPriority(true)
                .setPinTopLevelIndexAndFilter(true);
        return new Options()
                .setCreateIfMissing(true)
                .setTableFormatConfig(tables)
                .setCompactionStyle(CompactionStyle.UNIVERSAL)
                .setLevel0FileNumCompactionTrigger(10)
                .setCompressionType(CompressionType.NO_COMPRESSION)
                .setBottommostCompressionType(CompressionType.LZ4_COMPRESSION)
                .setWriteBufferSize(MEMTABLE_BYTES)
                .setMemtablePrefixBloomSizeRatio(0.02)
                .setMemtableWholeKeyFiltering(true)
                .setInfoLogLevel(InfoLogLevel.WARN_LEVEL)
                .setKeepLogFileNum(2);
    }

    boolean mayHave(StateKey key) {
        KeyFilter keys = filter;
        return keys == null || !keys.rulesOut(key.hash());
    }

    byte @Nullable [] get(StateKey key) {
        try {
            return mayHave(key) ? open().get(key.bytes()) : null;
        } catch (RocksDBException e) {
            throw failure(e);
        }
    }

    /** A value, or null, for each key. */
    List<byte[]> getAll(List<byte[]> keys) {
        try {
            return keys.isEmpty() ? List.of() : open().multiGetAsList(keys);
        } catch (RocksDBException e) {
            throw failure(e);
        }
    }

    /** Visits keys and values from {@code from} up to but not {@code to}, while the visitor says true. */
    void scan(byte[] from, byte[] to, BiPredicate<byte[], byte[]> visitor) {
        scan(from, to, forWriter, visitor);
    }

    private void scan(byte[] from, byte[] to, boolean caching, BiPredicate<byte[], byte[]> visitor) {
        try (Slice end = new Slice(to);
                ReadOptions bounded =
                        new ReadOptions().setIterateUpperBound(end).setFillCache(caching);
                RocksIterator rows = open().newIterator(bounded)) {
            rows.seek(from);
            while (rows.isValid() && visitor.test(rows.key(), rows.value())) {
                rows.next();
            }
            rows.status();
        } catch (RocksDBException e) {
            throw failure(e);
        }
    }

    /** All or nothing. */
    void write(List<PackedChanges> all) {
        KeyFilter keys = filter;
        try (WriteBatch batch =
                new WriteBatch(all.stream().mapToInt(PackedChanges::bytes).sum())) {
            for (PackedChanges changes : all) {
                changes.forEach((key, value) -> add(batch, key, value));
                if (keys != null) {
                    changes.forEachHash(keys::add);
                }
            }
            open().write(noLog, batch);
        } catch (RocksDBException e) {
            throw failure(e);
        }
    }

    private void add(WriteBatch batch, byte[] key, byte @Nullable [] value) {
        try {
            if (value == null) {
                batch.delete(key);
            } else {
                batch.put(key, value);
            }
        } catch (RocksDBException e) {
            throw failure(e);
        }
    }

    /** Any thread may ask for this. The copy shares the files, so it takes no room until they are compacted. */
    synchronized void copyTo(Path target) {
        if (!Files.exists(folder.resolve("CURRENT"))) {
            throw new DamagedStateException("the folder " + folder + " is gone or emptied");
        }
        try (org.rocksdb.Checkpoint files = org.rocksdb.Checkpoint.create(open())) {
            files.createCheckpoint(target.toString());
        } catch (RocksDBException e) {
            throw failure(e);
        }
    }

    /** Moves another folder here. The old content is left beside where that folder was, as {@code replaced}. */
    synchronized void replaceWith(Path other) {
        if (!Files.isDirectory(other)) {
            throw new UnavailableException("there is no state in " + other);
        }
        db.close();
        try {
            if (Files.exists(folder)) {
                Files.move(folder, other.resolveSibling("replaced"));
            }
            Files.createDirectories(folder.getParent());
            Files.move(other, folder);
            db = openOrStartAgain();
            startFilter();
        } catch (IOException | RocksDBException e) {
            throw failure(e);
        }
    }

    /** A call on a closed database would crash the process. */
    private RocksDB open() {
        if (!db.isOwningHandle()) {
            throw new UnavailableException("the state in " + folder + " is closed");
        }
        return db;
    }

    synchronized void erase() {
        db.close();
        try {
            db = openEmpty();
            startFilter();
        } catch (RocksDBException e) {
            throw failure(e);
        }
    }

    private RuntimeException failure(Exception e) {
        if (e instanceof RocksDBException rocks && isCorruption(rocks)) {
            return new DamagedStateException("the files in " + folder + " are damaged: " + e.getMessage());
        }
        return new UnavailableException("the state in " + folder + " cannot be used: " + e.getMessage(), e);
    }

    @Override
    public synchronized void close() {
        try (FlushOptions wait = new FlushOptions().setWaitForFlush(true)) {
            open().flush(wait);
        } catch (RocksDBException e) {
            throw failure(e);
        } finally {
            db.close();
            noLog.close();
            options.close();
        }
    }
}
