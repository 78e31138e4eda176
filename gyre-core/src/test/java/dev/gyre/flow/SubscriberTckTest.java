package dev.gyre.flow;

import java.util.concurrent.Flow;
import org.reactivestreams.tck.TestEnvironment;
import org.reactivestreams.tck.flow.FlowSubscriberBlackboxVerification;
import org.testng.annotations.AfterClass;

public class SubscriberTckTest extends FlowSubscriberBlackboxVerification<Integer> {
    private final BackgroundLoop background = new BackgroundLoop();

    public SubscriberTckTest() {
        super(new TestEnvironment(2000, 20, 20));
    }

    @Override
    public Flow.Subscriber<Integer> createFlowSubscriber() {
        return background.call(loop -> Flows.toSubscriber(
                loop, new WriteStream<Integer>(loop, HighWaterMark.items(4), (item, done) -> done.accept(null))));
    }

    @Override
    public Integer createElement(int element) {
        return element;
    }

    @AfterClass
    public void closeLoop() {
        background.close();
    }
}
