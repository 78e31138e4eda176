import { Suspense, use } from 'react';
import { renderToReadableStream } from 'react-dom/server.edge';

function Products({ found }) {
  return (
    <ul>
      {use(found).map(({ name, cents }) => (
        <li key={name}>{`${name}: ${(cents / 100).toFixed(2)}`}</li>
      ))}
    </ul>
  );
}

function Shop({ visitor, products }) {
  return (
    <html lang="en">
      <head>
        <title>Shop</title>
      </head>
      <body>
        <h1>{`Hello, ${visitor}`}</h1>
        <main>
          <Suspense fallback={<p>Looking for products…</p>}>
            <Products found={products} />
          </Suspense>
        </main>
      </body>
    </html>
  );
}

/** `products` is a Java future, which arrives here as a promise. */
export function render(visitor, products, signal) {
  signal.addEventListener('abort', () => console.log(`Stopped rendering for ${JSON.stringify(visitor)}`));
  return renderToReadableStream(<Shop visitor={visitor} products={products} />, {
    signal,
    onError: (error) => void (signal.aborted || console.error(error)),
  });
}
