package dev.gyre.js.internal.node.stream;

import static dev.gyre.engine.DirectCalls.call;

import dev.gyre.engine.DirectCalls;
import dev.gyre.engine.Js;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Gives writes to a consumer one at a time, queues the rest, and tells the writer. {@link Ending} follows the last. */
final class WriteSide extends Side {
    private static final Object BYTES = Js.constant("buffer");

    /** @param callback undefined if there is none */
    private record Write(Object chunk, Object encoding, Object callback) {}

    /** Writes that were done at once and share a callback, which one tick calls for each. */
    private final class Receipts implements Runnable {
        private final Object callback;
        private int count = 1;

        Receipts(Object callback) {
            this.callback = callback;
        }

        @Override
        public void run() {
            if (callback != Js.UNDEFINED) {
                openReceipts = null;
            }
            acknowledge(callback, count);
        }
    }

    final Ending ending = new Ending(this);

    /** Whether {@code end} has returned. */
    boolean ended;
    /** The writes, and steps of the ending, whose callbacks are still owed. */
    int owed;

    @Nullable
    Transforming transforming;
    /** The write of a transform that waits for its reader. */
    @Nullable
    Transforming heldBack;

    private final ArrayDeque<Write> queue = new ArrayDeque<>(0);
    private boolean decodeStrings = true;
    private int corks;
    private boolean needsDrain;
    private boolean isFlushing;
    private boolean isWriting;
    private long lengthInFlight;
    private Object callbackInFlight = Js.UNDEFINED;
    private boolean hasTickQueued;
    private @Nullable Receipts openReceipts;
    private @Nullable Object onWritten;
    private boolean isCallbackReplaced;

    WriteSide(Scripts scripts, Object stream, boolean objectMode, double highWaterMark) {
        super(scripts, stream, objectMode, highWaterMark);
    }

    boolean write(Object chunk, Object encoding, Object callback) {
        return Boolean.TRUE.equals(submit(chunk, encoding, Js.isFunction(callback) ? callback : Js.UNDEFINED));
    }

    /** Gives whether there is room for more, or the error that the write was refused with. */
    Object submit(Object chunk, Object givenEncoding, Object callback) {
        if (chunk == Js.NULL) {
            throw scripts.realm.throwable(scripts.error("ERR_STREAM_NULL_VALUES"));
        }
        if (objectMode) {
            return admit(chunk, givenEncoding, callback);
        }
        Object encoding = Js.bool(givenEncoding) ? givenEncoding : defaultEncoding;
        boolean isText = Js.isString(chunk);
        if (encoding != defaultEncoding && !DirectCalls.areSame(encoding, Scripts.UTF8)) {
            scripts.help("checkEncoding", encoding, isText);
        }
        if (isText && !decodeStrings) {
            return admit(chunk, encoding, callback);
        }
        Object bytes = isText ? scripts.encode(chunk, encoding) : scripts.asBuffer(chunk);
        if (bytes == Js.UNDEFINED) {
            throw scripts.realm.throwable(scripts.help("invalidChunk", chunk));
        }
        return admit(bytes, BYTES, callback);
    }

    private Object admit(Object chunk, Object encoding, Object callback) {
        if (ending.isAsked || destroyed) {
            return refuse(callback);
        }
        int size = weigh(chunk);
        owed++;
        length += size;
        if (isWriting || corks > 0 || error != null || !constructed) {
            queue.add(new Write(chunk, encoding, callback));
        } else {
            send(chunk, encoding, size, callback);
        }
        if (hasRoom()) {
            return !hasFailed();
        }
        if (needsDrain && scripts.isWorthReporting(this)) {
            scripts.reportPastMark(this, "write");
        }
        needsDrain = true;
        return false;
    }

    private Object refuse(Object callback) {
        Object reason = scripts.error(ending.isAsked ? "ERR_STREAM_WRITE_AFTER_END" : "ERR_STREAM_DESTROYED", "write");
        if (callback != Js.UNDEFINED) {
            scripts.calls.nextTick(callback, reason);
        }
        Teardown.fail(scripts, stream, reason, true);
        return reason;
    }

    private void send(Object chunk, Object encoding, long size, Object callback) {
        if (begin(size, callback)) {
            Object hook = scripts.writeHook.of(stream);
            if (hook == scripts.transformWrite) {
                Transforming.write(this, chunk, encoding, ownCallback());
            } else {
                call(stream, hook, chunk, encoding, ownCallback());
            }
        }
        sync = false;
    }

    /** False if the stream has been destroyed, which fails the write. */
    private boolean begin(long size, Object callback) {
        lengthInFlight = size;
        callbackInFlight = callback;
        isWriting = sync = true;
        if (destroyed) {
            written(scripts.error("ERR_STREAM_DESTROYED", "write"));
            return false;
        }
        return true;
    }

    private Object ownCallback() {
        if (onWritten == null) {
            onWritten = scripts.calls.callback(this::written);
        }
        return onWritten;
    }

    boolean isOwnCallback(Object function) {
        return function == onWritten && !isCallbackReplaced;
    }

    /** The consumer's answer to the write in flight. */
    void written(Object failure) {
        if (!isWriting) {
            fail(scripts.error("ERR_MULTIPLE_CALLBACK"));
            return;
        }
        boolean wasAtOnce = sync;
        Object callback = callbackInFlight;
        isWriting = false;
        callbackInFlight = Js.UNDEFINED;
        length -= lengthInFlight;
        lengthInFlight = 0;
        if (failure != Js.UNDEFINED && Js.bool(failure)) {
            Teardown.record(scripts.sidesOf(stream), failure);
            if (wasAtOnce) {
                scripts.calls.nextTick(() -> reject(callback, failure));
            } else {
                reject(callback, failure);
            }
            return;
        }
        flush();
        if (wasAtOnce) {
            acknowledgeSoon(callback);
        } else {
            acknowledge(callback, 1);
        }
    }

    /** A writer never hears back during its own call. Node queues a tick only if there is something to tell it, or if the stream is of objects. */
    private void acknowledgeSoon(Object callback) {
        if (callback != Js.UNDEFINED) {
            if (openReceipts != null && openReceipts.callback == callback) {
                openReceipts.count++;
            } else {
                openReceipts = new Receipts(callback);
                queueTick(openReceipts);
            }
        } else if (!hasTickQueued && (objectMode || (needsDrain && length == 0))) {
            queueTick(new Receipts(callback));
        } else {
            owed--;
            ending.proceed(true);
        }
    }

    private void queueTick(Receipts receipts) {
        hasTickQueued = true;
        scripts.calls.nextTick(receipts);
    }

    private void acknowledge(Object callback, int count) {
        hasTickQueued = false;
        if (needsDrain && length == 0 && !ending.isAsked && !destroyed) {
            needsDrain = false;
            scripts.emit(stream, scripts.onDrain);
        }
        for (int left = count; left > 0; left--) {
            owed--;
            tell(callback, Js.NULL);
        }
        if (destroyed) {
            rejectWaiting();
        }
        ending.proceed(true);
    }

    private void reject(Object callback, Object failure) {
        owed--;
        tell(callback, failure);
        rejectWaiting();
        fail(failure);
    }

    private static void tell(Object callback, Object outcome) {
        if (callback != Js.UNDEFINED) {
            call(Js.UNDEFINED, callback, outcome);
        }
    }

    /** Before the stream is destroyed. */
    void rejectWaitingSoon() {
        if (!destroyed && (!queue.isEmpty() || ending.isAwaited())) {
            scripts.calls.nextTick(this::rejectWaiting);
        }
    }

    /** Callbacks keep their order, so the write in flight must be answered first. */
    private void rejectWaiting() {
        if (isWriting) {
            return;
        }
        for (Write write = queue.poll(); write != null; write = queue.poll()) {
            length -= weigh(write.chunk);
            if (write.callback != Js.UNDEFINED) {
                tell(write.callback, whyClosed("write"));
            }
        }
        if (ending.isAwaited()) {
            ending.tellWaiting(whyClosed("end"));
        }
    }

    private Object whyClosed(String method) {
        return error == null ? scripts.error("ERR_STREAM_DESTROYED", method) : error;
    }

    void cork() {
        corks++;
    }

    void uncork() {
        if (corks > 0) {
            corks--;
            if (!isWriting) {
                flush();
            }
        }
    }

    void uncorkFully() {
        if (corks > 0) {
            corks = 1;
            scripts.invoke(stream, "uncork");
        }
    }

    private void flush() {
        if (queue.isEmpty() || isFlushing || corks > 0 || destroyed || !constructed) {
            return;
        }
        isFlushing = true;
        do {
            Object writev = queue.size() > 1 ? scripts.writevHook.of(stream) : Js.NULL;
            if (Js.bool(writev)) {
                sendAll(writev);
            } else {
                Write write = queue.remove();
                send(write.chunk, write.encoding, weigh(write.chunk), write.callback);
            }
        } while (!queue.isEmpty() && !isWriting);
        isFlushing = false;
    }

    private void sendAll(Object writev) {
        Object batch = queueForScripts();
        List<Object> callbacks = new ArrayList<>();
        for (Write write : queue) {
            if (write.callback != Js.UNDEFINED) {
                callbacks.add(write.callback);
            }
        }
        owed -= queue.size() - 1;
        queue.clear();
        if (begin(length, callbacks.isEmpty() ? Js.UNDEFINED : callingEach(callbacks))) {
            call(stream, writev, batch, ownCallback());
        }
        sync = false;
    }

    private Object callingEach(List<Object> callbacks) {
        return scripts.calls.callback(outcome -> callbacks.forEach(callback -> tell(callback, outcome)));
    }

    private Object queueForScripts() {
        List<Object> fields = new ArrayList<>(3 * queue.size());
        for (Write write : queue) {
            fields.add(write.chunk);
            fields.add(write.encoding);
            fields.add(write.callback);
        }
        return scripts.help("toWrites", fields);
    }

    boolean isIdle() {
        return constructed && length == 0 && !isWriting && !isFlushing && queue.isEmpty();
    }

    @Override
    boolean isComplete() {
        return ending.isFinished;
    }

    @Override
    void start() {
        if (!isWriting) {
            flush();
        }
        ending.proceed(false);
    }

    @Override
    void revive() {
        super.revive();
        ending.isFinalCalled = ending.isPrefinished = false;
        ended = ending.isAsked = ending.isFinished = isDisabled();
    }

    private boolean isOpen() {
        return !isDisabled() && !hasFailed() && !ending.isAsked && !ended;
    }

    @Override
    Object get(String field) {
        return switch (field) {
            case "isOpen" -> isOpen();
            case "isClear" -> length == 0 && corks == 0 && isOpen();
            case "awaitsDrain" -> needsDrain && !destroyed && !ending.isAsked;
            case "needDrain" -> needsDrain;
            case "corked" -> corks;
            case "decodeStrings" -> decodeStrings;
            case "writing" -> isWriting;
            case "writelen" -> lengthInFlight;
            case "writecb" -> callbackInFlight == Js.UNDEFINED ? Js.NULL : callbackInFlight;
            case "onwrite" -> ownCallback();
            case "pendingcb" -> owed;
            case "bufferProcessing" -> isFlushing;
            case "buffered" -> queueForScripts();
            case "bufferedIndex" -> 0;
            case "bufferedRequestCount" -> queue.size();
            case "ending" -> ending.isAsked;
            case "ended" -> ended;
            case "finalCalled" -> ending.isFinalCalled;
            case "prefinished" -> ending.isPrefinished;
            case "finished" -> ending.isFinished;
            default -> super.get(field);
        };
    }

    @Override
    void set(String field, Object value) {
        boolean flag = Js.bool(value);
        switch (field) {
            case "needDrain" -> needsDrain = flag;
            case "corked" -> corks = Js.int32(value);
            case "decodeStrings" -> decodeStrings = flag;
            case "writing" -> isWriting = flag;
            case "writelen" -> lengthInFlight = (long) Js.number(value);
            case "writecb" -> callbackInFlight = flag ? value : Js.UNDEFINED;
            case "onwrite" -> {
                onWritten = value;
                isCallbackReplaced = true;
            }
            case "pendingcb" -> owed = Js.int32(value);
            case "bufferProcessing" -> isFlushing = flag;
            case "buffered" -> replaceQueue(Js.list(value));
            case "ending" -> ending.isAsked = flag;
            case "ended" -> ended = flag;
            case "finalCalled" -> ending.isFinalCalled = flag;
            case "prefinished" -> ending.isPrefinished = flag;
            case "finished" -> ending.isFinished = flag;
            default -> super.set(field, value);
        }
    }

    private void replaceQueue(List<Object> writes) {
        queue.clear();
        for (Object write : writes) {
            queue.add(new Write(Js.get(write, "chunk"), Js.get(write, "encoding"), Js.get(write, "callback")));
        }
    }
}
