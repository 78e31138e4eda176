import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { after, test } from 'node:test';
import { gyre, open } from './support.mjs';

const server = spawn(gyre, ['playground'], { stdio: ['ignore', 'pipe', 'inherit'] });
after(() => server.kill());
const [greeting] = await once(createInterface(server.stdout), 'line');
const address = /http:\S+/.exec(greeting)[0];

const settled = (page) => page.locator('#results[aria-busy=false]').waitFor({ state: 'attached' });
const printed = (page, id) => page.locator(`#${id} .printed`).allTextContents();

async function openLesson(t, title, options) {
  const page = await open(t, address, options);
  const label = await page.locator('option', { hasText: title }).textContent();
  await page.selectOption('#lesson', { label });
  await settled(page);
  return page;
}

test('typed code runs in both orders, as text, and its trace is shown', async (t) => {
  const page = await openLesson(t, 'two orders');
  assert.deepEqual(await printed(page, 'node'), ['1 ms', '0 ms']);
  assert.deepEqual(await printed(page, 'browser'), ['0 ms', '1 ms']);
  assert.match(await page.textContent('#difference'), /Node prints “1 ms” in step 2\..*“0 ms”/);

  await page.fill('#code', "await 0; console.log('<img src=x onerror=alert(1)></script>')");
  await page.check('#module');
  await settled(page);
  assert.deepEqual(await printed(page, 'browser'), ['<img src=x onerror=alert(1)></script>']);
  assert.equal(await page.textContent('#difference'), 'Node and Chromium print the same.');
  await page.frameLocator('#trace').locator('#source', { hasText: 'onerror=alert' }).waitFor();

  await page.reload();
  assert.match(await page.inputValue('#code'), /^await 0/);
});

test('a prediction is made by keyboard, before anything gives it away', async (t) => {
  const page = await openLesson(t, 'Microtasks come before');
  await page.focus('#predicts');
  await page.keyboard.press('Space');
  await settled(page);
  assert.deepEqual(await printed(page, 'guess'), ['task', 'promise', 'microtask', 'script']);
  assert.equal(await page.locator('#results:visible, #tracing:visible').count(), 0);

  await page.getByRole('button', { name: 'Move task down' }).focus();
  for (const key of ['ArrowDown', 'ArrowDown', 'Enter', 'Tab', 'Enter']) await page.keyboard.press(key);
  assert.equal(await page.textContent('#verdict'), '1 of 4 in place.');
  assert.match(await page.locator('#guess li').last().textContent(), /task.*right.*timers phase/);
  assert.ok(await page.isVisible('#tracing'));
  assert.equal(await page.evaluate(() => document.activeElement.id), 'verdict');
  assert.ok(await page.isHidden('#how'));
});

test('a syntax error is shown, and is neither a question nor a difference', async (t) => {
  const page = await openLesson(t, 'Microtasks come before');
  await page.check('#predicts');
  await page.fill('#code', "console.log('a';");
  await settled(page);
  assert.ok(await page.isHidden('#guessing'));
  assert.match(await page.innerText('#results'), /nothing to predict until this error is fixed.*SyntaxError/s);
  assert.equal(await page.textContent('#difference'), 'Node and Chromium report the same error.');
});

test('code that suits one runtime is said to, and marks no line', async (t) => {
  const page = await openLesson(t, 'A race');
  for (const [code, said] of [
    ["require('node:fs')", /^Chromium has no require, so this code is for Node only/],
    ['requestAnimationFrame(() => {})', /^Node has no requestAnimationFrame, so this code is for Chromium only/],
    ['await 0', /tick “ES module”/],
    ["import 'node:fs'", /^Chromium has no node:fs, so/],
    ['misspelt()', /^Node and Chromium report the same error/],
  ]) {
    await page.fill('#code', code);
    await settled(page);
    assert.match(await page.textContent('#difference'), said);
    assert.equal(await page.locator('.differs').count(), 0);
  }
});

test('while a run lasts, the results of older code are faded', async (t) => {
  const page = await openLesson(t, 'Microtasks come before');
  await page.route('**/run', () => {});
  await page.fill('#code', 'while (true);');
  await page.waitForFunction(() => getComputedStyle(document.querySelector('.sides')).opacity < 0.5);
});

test("a race's other order is found, and can be traced", async (t) => {
  const page = await openLesson(t, 'A race');
  await page.click('#explore');
  const other = page.locator('#orders button', { hasText: 'the size is unknown' });
  await other.waitFor();
  assert.match(await page.textContent('#explored'), /Node printed 2 different things/);
  const replay = page.waitForResponse(async (reply) => (await reply.text()).includes('the size is unknown'));
  await other.click();
  const { trace } = await (await replay).json();
  await page.frames()[1].waitForURL((url) => url.search === `?${trace}`);
});

test('an endless loop says why it was stopped, on a phone too', async (t) => {
  const page = await openLesson(t, 'Starvation', { viewport: { width: 390, height: 800 } });
  await page.fill('#code', "console.log('a line that is much longer than a phone is wide'); setInterval(() => {}, 1)");
  await settled(page);
  assert.match(await page.textContent('#node-end'), /would not end/);
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 390);
  assert.ok(await page.$eval('#code', (code) => code.scrollWidth <= code.clientWidth), 'the code wraps');
});
