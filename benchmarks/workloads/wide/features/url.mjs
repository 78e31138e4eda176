// Parses 100 addresses, reads a parameter, and changes another.
import { check, records } from '../data.mjs';

export default function (scale) {
  const all = records(100 * scale);
  const paths = all.map(
    ({ id, name }) => `/v2/customers/${id}/../orders?name=${encodeURIComponent(name)}&page=${id % 9}`,
  );
  return () =>
    paths.forEach((path, id) => {
      const url = new URL(path, 'https://shop.example:8443/');
      check(url.pathname, '/v2/customers/orders');
      check(url.searchParams.get('name'), all[id].name);
      url.searchParams.set('page', 'last');
      check(url.href.endsWith('page=last'), true);
    });
}

/** Builds 100 query strings, and reads each back from a whole address. */
export function queries(scale) {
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
