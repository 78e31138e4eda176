package dev.gyre.bench.wide;

import java.util.List;
import java.util.stream.IntStream;

/** The records of {@code data.mjs}. */
public record Customer(int id, String name, boolean active, double balance, List<String> tags, Address address) {
    private static final List<String> CITIES =
            List.of("London", "São Paulo", "Zürich", "東京", "Lagos", "Kraków", "Lima");

    public record Address(String city, String zip) {}

    static List<Customer> list(int count) {
        return IntStream.range(0, count)
                .mapToObj(id -> new Customer(
                        id,
                        "Customer " + (id * 7919L) % 10007,
                        id % 3 != 0,
                        ((id * 104729L) % 100000) / 100.0,
                        List.of("new", "trade", "late").subList(id % 3, 3),
                        new Address(CITIES.get(id % CITIES.size()), String.valueOf(10000 + (id * 31) % 89999))))
                .toList();
    }
}
