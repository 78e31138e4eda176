'use strict';
// What every contestant calls: a small function, and a React page of about 15 KB.
process.env.NODE_ENV = 'production';
const { createElement: h } = require('react');
const { renderToString } = require('react-dom/server');

const Row = ({ id }) =>
  h(
    'tr',
    { className: id % 2 ? 'odd' : 'even' },
    h('td', null, h('a', { href: `/products/${id}` }, `Product <${id}>`)),
    h('td', { style: { textAlign: 'right' } }, (id * 1.25).toFixed(2)),
  );

const Page = ({ visitor, rows }) =>
  h(
    'main',
    null,
    h('h1', null, 'Hello, ', visitor),
    h(
      'table',
      null,
      h(
        'tbody',
        null,
        Array.from({ length: rows }, (_, id) => h(Row, { key: id, id })),
      ),
    ),
  );

module.exports = {
  small: (visitor, count) => `${visitor} has ${count} items`,
  page: (visitor, rows) => renderToString(h(Page, { visitor, rows })),
};
