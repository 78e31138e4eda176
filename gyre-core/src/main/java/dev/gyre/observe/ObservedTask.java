package dev.gyre.observe;

import org.jspecify.annotations.Nullable;

/** What an observer sees of a task. */
public interface ObservedTask {
    TaskKind kind();

    /** A slot that the loop never reads, for the observer's own record of this task. */
    @Nullable
    Object attachment();

    void attach(@Nullable Object attachment);
}
