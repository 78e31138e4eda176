import assert from 'node:assert/strict';
import { afterEach, test } from 'node:test';
import { cleanup, render, screen } from '@testing-library/react';
import userEvent from '@testing-library/user-event';
import { useState } from 'react';

function Counter() {
  const [count, setCount] = useState(0);
  return <button onClick={() => setCount(count + 1)}>Clicked {count}</button>;
}

afterEach(cleanup);

test('counts a click', async () => {
  render(<Counter />);
  await userEvent.click(screen.getByRole('button'));
  assert.equal(screen.getByRole('button').textContent, 'Clicked 1');
});
