package dev.gyre.io.dns;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gyre.EventLoop;
import java.net.InetAddress;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class NamesTest {
    @ParameterizedTest
    @CsvSource({"0177.0.0.1, 127.0.0.1", "127.0.0.010, 127.0.0.8", "0X7F.1, 127.0.0.1", "2130706433, 127.0.0.1"})
    void readsANumericHostAsTheSystemDoes(String host, String address) {
        List<InetAddress> found = new ArrayList<>();
        EventLoop.run(loop -> Names.lookup(loop, host).thenAccept(found::addAll));
        assertThat(found).extracting(InetAddress::getHostAddress).containsExactly(address);
    }
}
