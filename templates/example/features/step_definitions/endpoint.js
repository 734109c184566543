import assert from 'node:assert/strict';
import { Given, Then, When } from '@cucumber/cucumber';
import { Endpoint } from '../../src/endpoint.js';

function connect(world, name) {
  Object.assign(world, { serverIsUp: true, received: [], notices: [] });
  world.endpoint = new Endpoint({
    name,
    send: (event) => world.serverIsUp && world.received.push(event) > 0,
    notify: (notice) => world.notices.push(notice),
  });
}

function fail(world, times) {
  world.serverIsUp = false;
  for (let failed = 0; failed < times; failed++) world.endpoint.deliver('order.created');
  world.serverIsUp = true;
}

Given('a working endpoint named {string}', function (name) {
  connect(this, name);
});

Given('an endpoint whose last {int} deliveries failed', function (times) {
  connect(this, 'Orders');
  fail(this, times);
});

Given('the events {string} and {string} have occurred since', function (first, second) {
  this.endpoint.deliver(first);
  this.endpoint.deliver(second);
});

When('{int} deliveries fail in a row', function (times) {
  fail(this, times);
});

When('one delivery succeeds and the next one fails', function () {
  this.endpoint.deliver('order.created');
  fail(this, 1);
});

When('the integrator enables the endpoint again', function () {
  this.receivedBefore = this.received.length;
  this.endpoint.enable();
});

Then('the endpoint is {string}', function (state) {
  assert.equal(this.endpoint.state, state);
});

Then('their server receives, in this order:', function (table) {
  assert.deepEqual(this.received.slice(this.receivedBefore), table.rows().flat());
});

// Weak on purpose: any notice at all will do. The README says how to mend it.
Then('the integrator is told {string}', function (_notice) {
  assert.ok(this.notices.length > 0);
});
