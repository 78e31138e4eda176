'use strict';

const assert = require('node:assert');
const { once } = require('node:events');
const fs = require('node:fs');
const { pipeline } = require('node:stream/promises');
const { test } = require('../harness.cjs');

test('errors name the code, the call and the file', async () => {
  fs.writeFileSync('plain', 'x');
  await assert.rejects(fs.promises.readFile('absent'), { code: 'ENOENT', errno: -2, syscall: 'open', path: 'absent' });
  assert.throws(() => fs.statSync('plain/'), { code: 'ENOTDIR' });
  assert.throws(() => fs.statSync(''), { code: 'ENOENT' });
  assert.throws(() => fs.readFileSync('.'), { code: 'EISDIR' });
  assert.throws(() => fs.rmdirSync('plain'), { code: 'ENOTDIR' });
  assert.throws(() => fs.closeSync(9999), { code: 'EBADF' });
});

test('a descriptor follows its file through a rename and an unlink', () => {
  const fd = fs.openSync('moved é', 'a+');
  fs.writeSync(fd, 'abc');
  fs.renameSync('moved é', 'elsewhere');
  fs.unlinkSync('elsewhere');
  fs.ftruncateSync(fd, 5);
  const { size, nlink } = fs.fstatSync(fd);
  assert.deepStrictEqual([size, nlink], [5, 0]);
  fs.closeSync(fd);
});

test('trees are copied, searched and removed', async () => {
  fs.mkdirSync('tree/sub', { recursive: true });
  for (const name of ['a.js', '.hidden.js', 'sub/b.js', 'sub/c.txt']) fs.writeFileSync(`tree/${name}`, name);
  assert.deepStrictEqual(fs.globSync('**/*.js', { cwd: 'tree' }).sort(), ['a.js', 'sub/b.js']);
  assert.deepStrictEqual(fs.globSync('{tree/sub,none}/*.{txt,md}'), ['tree/sub/c.txt']);
  await fs.promises.cp('tree', 'copy', { recursive: true, filter: async (name) => !name.endsWith('.js') });
  assert.deepStrictEqual(fs.readdirSync('copy', { recursive: true }), ['sub', 'sub/c.txt']);
  assert.throws(() => fs.cpSync('tree', 'tree/sub/in', { recursive: true }), { code: 'ERR_FS_CP_EINVAL' });
  fs.symlinkSync('../tree', 'copy/link');
  fs.rmSync('copy', { recursive: true });
  assert.deepStrictEqual([fs.existsSync('copy'), fs.existsSync('tree/a.js')], [false, true]);
});

test('streams copy a range', async () => {
  fs.writeFileSync('digits', '0123456789');
  await pipeline(fs.createReadStream('digits', { start: 2, end: 7, highWaterMark: 4 }), fs.createWriteStream('range'));
  assert.strictEqual(fs.readFileSync('range', 'utf8'), '234567');
});

test('a watcher hears of a new file', async () => {
  fs.mkdirSync('watched');
  const watcher = fs.watch('watched');
  fs.writeFileSync('watched/new', '');
  assert.deepStrictEqual(await once(watcher, 'change'), ['rename', 'new']);
  watcher.close();
});

test('the umask applies to new files', () => {
  const former = process.umask(0o002);
  fs.writeFileSync('masked', '');
  process.umask(former);
  assert.strictEqual(fs.statSync('masked').mode & 0o777, 0o664);
});

test('a process hears its own signal', async () => {
  const alive = setInterval(() => {}, 1000);
  const heard = once(process, 'SIGHUP');
  process.kill(process.pid, 'SIGHUP');
  assert.deepStrictEqual(await heard, ['SIGHUP', 1]);
  clearInterval(alive);
});

test('half of a surrogate pair in a name is U+FFFD', () => {
  fs.writeFileSync('half\ud800', 'x');
  assert.strictEqual(fs.readFileSync('half\ufffd', 'utf8'), 'x');
});
