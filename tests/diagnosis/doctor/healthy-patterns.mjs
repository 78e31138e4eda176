const ADDRESS = /^[a-z0-9]+(?:[._-][a-z0-9]+)*@example\.com$/;
const addresses = ['ada@example.com', 'newsletter.subscriptions.northernregion2024@example.org'];
setTimeout(() => {
  console.log(addresses.filter((address) => ADDRESS.test(address)));
  console.log('a line of words '.repeat(200).replace(/\s+;/, ';').length);
}, 10);
