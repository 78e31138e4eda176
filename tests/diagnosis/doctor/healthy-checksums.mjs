// Each takes Node under a millisecond, and the interpreter a budget or two.
const SIZE = 400_000;
const bytes = new Uint8Array(SIZE).fill(7);
function checksum() {
  let sum = 0;
  for (let at = 0; at < SIZE; at++) sum = (sum + bytes[at]) & 0xffff;
  return sum;
}
for (let file = 0; file < 12; file++) {
  await new Promise((resolve) => setTimeout(resolve, 5));
  checksum();
}
