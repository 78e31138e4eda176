// Builds 100 query strings, and reads each back from a whole address.
import { check, records } from '../data.mjs';

export default function (scale) {
  const all = records(100 * scale);
  return () => {
    for (const { id, name, tags, address } of all) {
      const query = new URLSearchParams({ name, city: address.city });
      for (const tag of tags) query.append('tag', tag);
      const url = new URL(`https://api.shop.example/customers/${id}?${query}#top`);
      check(url.hostname, 'api.shop.example');
      check(Object.fromEntries(url.searchParams).city, address.city);
    }
  };
}
