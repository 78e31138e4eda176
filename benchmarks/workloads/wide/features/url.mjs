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
