package dev.gyre.flow;

import java.util.concurrent.Flow;
import java.util.stream.LongStream;
import org.reactivestreams.tck.TestEnvironment;
import org.reactivestreams.tck.flow.FlowPublisherVerification;
import org.testng.annotations.AfterClass;

public class PublisherTckTest extends FlowPublisherVerification<Long> {
    private final BackgroundLoop background = new BackgroundLoop();

    public PublisherTckTest() {
        super(new TestEnvironment(2000, 20, 20), 300);
    }

    @Override
    public Flow.Publisher<Long> createFlowPublisher(long count) {
        Iterable<Long> numbers = () -> LongStream.range(0, count).iterator();
        return background.call(loop -> Flows.toPublisher(ReadStream.of(loop, HighWaterMark.<Long>items(4), numbers)));
    }

    @Override
    public Flow.Publisher<Long> createFailedFlowPublisher() {
        return background.call(loop -> {
            Feed<Long> feed = new Feed<>(loop, HighWaterMark.items(1), () -> {});
            feed.fail(new IllegalStateException("broken"));
            return Flows.toPublisher(feed);
        });
    }

    @AfterClass
    public void closeLoop() {
        background.close();
    }
}
