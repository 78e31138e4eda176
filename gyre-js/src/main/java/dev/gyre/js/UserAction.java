package dev.gyre.js;

import java.util.Objects;

/** Something that a user does to a page. Its events are trusted, and a checkpoint follows each listener. */
public final class UserAction {
    final String kind;
    final String subject;

    private UserAction(String kind, String subject) {
        this.kind = kind;
        this.subject = Objects.requireNonNull(subject, "subject");
    }

    /** Clicks the first element that matches, once there is one. */
    public static UserAction click(String selector) {
        return new UserAction("click", selector);
    }

    /** Presses and releases a key, such as {@code a}, {@code Enter} or {@code Control+s}, on the focused element. */
    public static UserAction key(String key) {
        return new UserAction("key", key);
    }
}
