import assert from 'node:assert/strict';
import { execFileSync, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { after, test } from 'node:test';
import { gyre, open, scratch } from './support.mjs';

const SERVICE = `import { existsSync } from 'node:fs';
import { createServer } from 'node:http';
import { pbkdf2 } from 'node:crypto';
const hashes = () => new Promise((done) => pbkdf2('a', 'b', 1000, 16, 'sha256', done));
const server = createServer(async (request, response) => {
  if (request.url === '/block') for (; !existsSync(process.argv[2]); ) for (let i = 0; i < 1e6; i++);
  if (request.url === '/match') /^(\\w+\\s?){1,100}$/.test('a'.repeat(45) + '!');
  await hashes();
  response.end('ok');
}).listen(0, '127.0.0.1', () => console.log('http://127.0.0.1:' + server.address().port + '/'));
`;
const BLOCKING_LINE = 6;
// Its name goes into the page's title, heading and findings.
const script = join(scratch, '<b id=injected> café.mjs');
const release = join(scratch, 'release');
writeFileSync(script, SERVICE);

async function addressFrom(stream) {
  const [line] = await once(createInterface(stream), 'line', { signal: AbortSignal.timeout(120_000) });
  return /http:\S+/.exec(line)[0];
}

const start = (...options) => startOn('0', script, ...options);

async function startOn(port, file, ...options) {
  const child = spawn(gyre, ['run', ...options, '--dashboard-port', port, file, release]);
  after(() => child.kill('SIGKILL'));
  const [dashboard, service] = await Promise.all([addressFrom(child.stderr), addressFrom(child.stdout)]);
  return { child, dashboard, service };
}

const get = async (url) => (await fetch(url)).text();
const tile = (page, label) => page.locator('#tiles .card', { hasText: label }).first().locator('output');

async function scrape(dashboard) {
  const text = await get(`${dashboard}metrics`);
  execFileSync('promtool', ['check', 'metrics'], { input: text });
  return text;
}

/** SCREENSHOTS names a folder for looking at the page. */
async function photograph(page, name) {
  if (process.env.SCREENSHOTS) await page.screenshot({ path: join(process.env.SCREENSHOTS, name), fullPage: true });
}

test('the page follows a service through load, a stall and its end', async (t) => {
  const { child, dashboard, service } = await start('--dashboard');
  const page = await open(t, dashboard);
  const asked = [];
  page.on('request', (request) => asked.push(request.url()));
  await page.getByRole('status').getByText('Live').waitFor();
  assert.equal(await page.locator('h1').textContent(), script);
  assert.equal(await page.locator('#charts canvas').count(), 9);
  await page.locator('#handles').getByText('TCPServerWrap').waitFor();

  let requests = 0;
  for (; !/^[1-9]/.test(await tile(page, 'Requests').textContent()); requests++) await get(service);

  const stalled = get(`${service}block`);
  await page.getByText(/Blocked for [\d.]+ s/).waitFor();
  const finding = page.locator('#findings li', { hasText: 'long-task' });
  await finding.getByText(`${script}:${BLOCKING_LINE}`).waitFor();
  assert.equal(await page.locator('#injected').count(), 0);
  const whileBlocked = await scrape(dashboard);
  assert.match(whileBlocked, /^gyre_loop_blocked_seconds\{loop="0"\} [1-9]/m);
  assert.match(whileBlocked, /^gyre_requests_active\{direction="served",loop="0"\} 1/m);
  assert.match(whileBlocked, /^gyre_findings\{kind="long-task"\} [1-9]/m);
  await photograph(page, 'light.png');

  writeFileSync(release, '');
  await stalled;
  await page.getByRole('status').getByText('Live').waitFor();
  const afterwards = await scrape(dashboard);
  assert.ok(afterwards.includes(`gyre_request_duration_seconds_count{direction="served",loop="0"} ${requests + 1}\n`));
  assert.match(afterwards, /^gyre_loop_delay_max_seconds\{loop="0"\} [1-9]/m);

  assert.match(await finding.locator('.seen').first().innerText(), /^Seen once, last at \d\d:\d\d:\d\d/);
  // By now the stall is older than the latest point.
  await page.waitForFunction(() => /^max\s*[\d.]+ ms/.test(document.querySelectorAll('.u-legend tr')[1].textContent));
  assert.match(await page.locator('#tiles .card').first().innerText(), /[\d.]+ s\s+last minute/);

  const background = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
  const light = await background();
  await page.emulateMedia({ colorScheme: 'dark' });
  assert.notEqual(await background(), light);
  await photograph(page, 'dark.png');
  await page.setViewportSize({ width: 380, height: 700 });
  await page.waitForFunction(() => document.documentElement.scrollWidth <= innerWidth);
  await photograph(page, 'narrow.png');
  assert.equal(await page.locator('#findings').evaluate((list) => getComputedStyle(list).maxHeight), 'none');
  await page.locator('.u-over').first().hover();
  await page
    .locator('.u-legend')
    .first()
    .getByText(/\d\d:\d\d:\d\d/)
    .waitFor();

  child.kill();
  await page.getByText('No answer').waitFor();

  const successor = join(scratch, 'successor.mjs');
  writeFileSync(successor, SERVICE);
  const next = await startOn(new URL(dashboard).port, successor, '--dashboard');
  await page
    .getByRole('alert')
    .getByText(/restarted at \d\d:/)
    .waitFor();
  assert.match(await page.title(), /successor\.mjs/);
  get(`${next.service}match`).catch(() => {});
  await page
    .locator('#findings li', { hasText: 'a regular expression' })
    .getByText(`${successor}:${BLOCKING_LINE + 1}`)
    .waitFor();
  next.child.kill('SIGKILL');
  assert.deepEqual(
    asked.filter((url) => !url.startsWith(dashboard)),
    [],
  );
});

test('--metrics covers every loop, and looks for no findings', async (t) => {
  const { dashboard } = await start('--metrics', '--loops', '2');
  const page = await open(t, dashboard);
  await page.getByText('2 loops').waitFor();
  await page.getByText('Not looked for').waitFor();
  const text = await scrape(dashboard);
  assert.match(text, /^gyre_loop_utilization\{loop="1"\}/m);
  assert.doesNotMatch(text, /gyre_findings/);

  const [, rules] = /```yaml[^\n]*\n(groups:.*?)```/s.exec(
    readFileSync(new URL('../../docs/metrics.md', import.meta.url), 'utf8'),
  );
  writeFileSync(join(scratch, 'rules.yml'), rules);
  execFileSync('promtool', ['check', 'rules', join(scratch, 'rules.yml')]);
  for (const name of rules.match(/gyre_\w+/g)) assert.ok(text.includes(`\n${name}{`), name);

  const taken = spawnSync(gyre, ['run', '--metrics', '--dashboard-port', new URL(dashboard).port, script]);
  assert.equal(taken.status, 9);
  assert.match(`${taken.stderr}`, /--dashboard-port cannot listen on \d+/);
});

test("--jfr records a script's blocking calls with their lines, even if it is interrupted", async () => {
  const recording = join(scratch, 'run.jfr');
  const source = `require('crypto').pbkdf2Sync('a', 'b', 1e5, 16, 'sha256'); process.kill(process.pid, 'SIGINT');
    setInterval(() => {}, 1000);`;
  await once(spawn(gyre, ['run', '--jfr', recording, '-e', source], { timeout: 120_000 }), 'exit');
  const events = execFileSync('jfr', ['print', '--events', 'dev.gyre.BlockingCall', recording], { encoding: 'utf8' });
  assert.match(events, /call = ".*pbkdf2.*"\s+caller = ".*:1\b/i);
});
