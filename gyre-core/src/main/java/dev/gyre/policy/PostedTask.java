package dev.gyre.policy;

/** A task that waits with a priority. */
public interface PostedTask extends Scheduled {
    /** Moves the task, which keeps its age. */
    void setPriority(Priority priority);
}
