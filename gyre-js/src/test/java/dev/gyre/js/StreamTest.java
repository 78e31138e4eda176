package dev.gyre.js;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Flow;
import java.util.concurrent.LinkedBlockingQueue;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class StreamTest extends Embedded {
    private static final String SOURCES = """
            import { Readable } from 'node:stream';
            let made = 0;
            const { promise, resolve } = Promise.withResolvers();
            export const count = () => new Promise((done) => setImmediate(() => done(made)));
            export const stopped = () => promise;
            export async function* generator() { try { for (;;) yield made++; } finally { resolve(true); } }
            export const node = () => Readable.from(generator(), { highWaterMark: 1 });
            export const web = async () => ReadableStream.from(generator());
            export function* failing() { yield 1; throw new Error('broke'); }
            export const finite = () => [1];
            """;

    private static final class Probe implements Flow.Subscriber<Integer> {
        final BlockingQueue<Object> signals = new LinkedBlockingQueue<>();
        Flow.Subscription subscription;

        Probe(JsModule module, String export, long demand) {
            module.stream(export, Integer.class).subscribe(this);
            subscription.request(demand);
        }

        @Override
        public void onSubscribe(Flow.Subscription given) {
            subscription = given;
        }

        @Override
        public void onNext(Integer item) {
            signals.add(item);
        }

        @Override
        public void onError(Throwable error) {
            signals.add(error.getMessage());
        }

        @Override
        public void onComplete() {
            signals.add("complete");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"generator", "node", "web"})
    void aSourceGoesAtTheSubscribersPaceAndStopsWithIt(String export) throws InterruptedException {
        JsModule app = module(SOURCES);
        Probe probe = new Probe(app, export, 2);
        assertThat(probe.signals.take()).isEqualTo(0);
        assertThat(probe.signals.take()).isEqualTo(1);
        assertThat(app.call("count", Integer.class).join()).isBetween(2, 4);
        assertThat(probe.signals).isEmpty();

        probe.subscription.request(1);
        assertThat(probe.signals.take()).isEqualTo(2);
        probe.subscription.cancel();

        assertThat(app.call("stopped", Boolean.class).join()).isTrue();
        assertThat(probe.signals).isEmpty();
    }

    @Test
    void anEndlessSourceAndEndlessDemandLeaveRoomForOtherCalls() throws InterruptedException {
        JsModule app = module(SOURCES);
        Probe probe = new Probe(app, "generator", Long.MAX_VALUE);
        probe.signals.take();
        assertThat(app.call("count", Integer.class).join()).isPositive();
    }

    @Test
    void everyEndingIsSignalled() throws InterruptedException {
        JsModule app = module(SOURCES);
        Probe finite = new Probe(app, "finite", 5);
        Probe failing = new Probe(app, "failing", 5);
        assertThat(finite.signals.take() + " " + finite.signals.take()).isEqualTo("1 complete");
        assertThat(failing.signals.take() + " " + failing.signals.take()).isEqualTo("1 Error: broke");
        assertThat(new Probe(app, "stopped", 0).signals.take()).asString().contains("positive");
        assertThat(new Probe(app, "count", 1).signals.take()).asString().contains("a stream or an iterable");
    }
}
