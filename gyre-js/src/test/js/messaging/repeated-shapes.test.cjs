'use strict';
// Objects whose keys come back often are copied by code made for those keys.

const assert = require('node:assert/strict');
const { deserialize, serialize } = require('node:v8');
const { test } = require('../harness.cjs');

const COPIES = [structuredClone, (value) => deserialize(serialize(value))];

function record(id) {
  const made = { id: [id, id / 2, `${id}`, undefined][id % 4], ['__proto__']: [id], 7: 'index', 東京: { id } };
  made.self = made;
  made.lists = [[], new Array(2), [1, 2.5, made], Object.assign([1], { named: id }), Object.assign([], { 3: id })];
  return made;
}

test('many records keep their keys, order, holes and cycles', () => {
  const records = Array.from({ length: 80 }, (_, id) => record(id));
  for (const copy of COPIES) {
    const copied = copy(records);
    assert.deepEqual(copied, records);
    assert.deepEqual(copied.map(Object.keys), records.map(Object.keys));
    assert.ok(copied.every((each) => each.self === each && each.lists[2][2] === each));
  }
});

test('a getter may change what is yet to be copied', () => {
  for (const copy of COPIES) {
    const object = {
      get first() {
        delete this.gone;
        this.changed = 'new';
        return (this.added = 1);
      },
      gone: 1,
      changed: 2,
    };
    assert.deepEqual(copy(object), { first: 1, changed: 'new' });
    const array = [
      {
        get cut() {
          return delete array[1];
        },
      },
      1,
      2,
    ];
    assert.deepEqual(Object.keys(copy(array)), ['0', '2']);
  }
});
