// Gyre fails this match at once. Node does not come back from it.
const ADDRESS = /^([a-z0-9]+[._-]?)+@example\.com$/;
const addresses = ['ada@example.com', 'newsletter.subscriptions.northernregion2024@example.org'];
setTimeout(() => {
  console.log(addresses.filter((address) => ADDRESS.test(address))); // <- long-task
}, 10);
