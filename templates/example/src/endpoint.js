const FAILURE_LIMIT = 5;

/** An integrator's webhook address. `send` delivers one event and says whether it arrived. */
export class Endpoint {
  state = 'enabled';
  #failures = 0;
  #held = [];

  constructor({ name, send, notify }) {
    Object.assign(this, { name, send, notify });
  }

  deliver(event) {
    if (this.state === 'disabled') {
      this.#held.push(event);
    } else if (this.send(event)) {
      this.#failures = 0;
    } else if (++this.#failures >= FAILURE_LIMIT) {
      this.state = 'disabled';
      this.notify(`${this.name} was disabled after too many failed deliveries`);
    }
  }

  enable() {
    this.state = 'enabled';
    this.#failures = 0;
    for (const event of this.#held.splice(0)) this.deliver(event);
  }
}
