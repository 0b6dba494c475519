async function read(local, ttl = 60_000) {
  const copy = await local.get('price');
  if (copy) return copy;
  const price = await redis('GET', 'price');
  await local.set('price', price, ttl);
  return price;
}

async function write(price) {
  await redis('SET', 'price', price);
}

async function readBriefly(local) {
  return await read(local, 800);
}

async function writeAndTell(price) {
  await redis('SET', 'price', price);
  await redis('PUBLISH', 'changed', 'price');
}

async function listen(local) {
  while (true) {
    const changed = await subscribe('changed');
    for (let key; (key = await changed.next());) {
      await local.delete(key);
    }
    // The connection has closed. Try again in a while.
    await sleep(2000);
  }
}

async function readVersion(local) {
  const version = await redis('GET', 'version');
  const copy = await local.get(`price@${version}`);
  if (copy) return copy;
  const price = await redis('GET', 'price');
  await local.set(`price@${version}`, price, 60_000);
  return price;
}

async function writeVersion(price) {
  await redis('MULTI');
  await redis('SET', 'price', price);
  await redis('INCR', 'version');
  await redis('EXEC');
}
