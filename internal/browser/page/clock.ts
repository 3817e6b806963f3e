// Time and randomness that are the same in every run.

interface Timer {
  due: number;
  period?: number;
  isFrame?: boolean;
  callback: () => void;
}

/** Clock takes over the page's timers. Time passes only in advance, and as fast as the callbacks run. */
class Clock {
  private static readonly epoch = Date.UTC(2026, 0, 15, 12);
  private static readonly frame = 100; // ms; as on a busy phone
  private static readonly mostCallbacks = 600; // in one call of advance

  /** A script observes sizes or what is in view. */
  observes = false;
  private now = 0;
  private lastID = 0;
  private readonly timers = new Map<number, Timer>();
  private readonly channel = new MessageChannel();
  private readonly realFrame = requestAnimationFrame.bind(window);

  constructor() {
    const timer = (repeats: boolean) => (handler: TimerHandler, delay?: number, ...args: unknown[]) => {
      const wait = Math.max(Number(delay) || 0, 1);
      const callback = () => void (typeof handler === 'function' ? handler : new Function(handler)).apply(window, args);
      return this.add({ due: this.now + wait, period: repeats ? Math.max(wait, 4) : undefined, callback });
    };
    const cancel = (id: number) => void this.timers.delete(id);
    Object.assign(window, {
      setTimeout: timer(false), setInterval: timer(true),
      clearTimeout: cancel, clearInterval: cancel, cancelAnimationFrame: cancel,
      requestAnimationFrame: (callback: FrameRequestCallback) =>
        this.add({ due: this.nextFrame(), isFrame: true, callback: () => callback(this.now) }),
    });
    // Each reading moves the clock a little, so that a loop that waits for it ends.
    const read = () => (this.now += 1 / 1024);
    const date = () => Math.floor(Clock.epoch + read());
    performance.now = read;
    // Libraries make ids of the time, and count on some of it having passed after an await.
    let stamped = false;
    Date.now = () => {
      if (!stamped) {
        stamped = true;
        queueMicrotask(() => ([stamped, this.now] = [false, this.now + 1]));
      }
      return date();
    };
    window.Date = new Proxy(Date, {
      construct: (real, args, subclass) => Reflect.construct(real, args.length > 0 ? args : [date()], subclass),
    });
    for (const observer of [ResizeObserver, IntersectionObserver]) {
      afterCall<ResizeObserver | IntersectionObserver, [], void>(observer.prototype, 'observe', () => (this.observes = true));
    }
  }

  /** advance lets some time pass, and ends the CSS animations that have an end. */
  async advance(milliseconds: number): Promise<void> {
    const end = this.now + milliseconds;
    await this.inTask();
    if (this.observes) await new Promise(this.realFrame); // observers hear of a change only when a frame is drawn
    for (let count = 0; count < Clock.mostCallbacks; count++) {
      await this.inTask();
      const next = this.takeDue(end);
      if (!next) break;
      await this.inTask(next.callback);
    }
    this.now = Math.max(this.now, end);
    for (const animation of document.getAnimations()) {
      if (Number.isFinite(animation.effect?.getComputedTiming().endTime) && animation.playbackRate !== 0) animation.finish();
    }
    await this.inTask(); // in which the browser reports unhandled rejections
  }

  /** moving says that a script's animation is still under way. */
  get moving(): boolean {
    return [...this.timers.values()].some(timer => timer.isFrame);
  }

  /** ticking says that a timer or a frame is still to come. */
  get ticking(): boolean {
    return this.timers.size > 0;
  }

  private nextFrame(): number {
    return (Math.floor(this.now / Clock.frame) + 1) * Clock.frame;
  }

  private add(timer: Timer): number {
    this.timers.set(++this.lastID, timer);
    return this.lastID;
  }

  private takeDue(end: number): Timer | undefined {
    let first: [number, Timer] | undefined;
    for (const entry of this.timers) {
      if (entry[1].due <= end && (!first || entry[1].due < first[1].due)) first = entry;
    }
    if (!first) return undefined;
    const [id, timer] = first;
    this.now = Math.max(this.now, timer.due);
    if (timer.period) timer.due = this.now + timer.period;
    else this.timers.delete(id);
    return timer;
  }

  /** inTask runs a callback in a task of its own, so that what it throws is uncaught, as in a real timer. */
  private inTask(callback?: () => void): Promise<void> {
    return new Promise(done => {
      this.channel.port1.onmessage = () => {
        done();
        callback?.();
      };
      this.channel.port2.postMessage(null);
    });
  }
}

/** seedRandomness replaces Math.random with a 32-bit xorshift. */
function seedRandomness(): void {
  let state = 0x9e3779b9;
  Math.random = () => {
    state ^= state << 13;
    state ^= state >>> 17;
    state ^= state << 5;
    return (state >>> 0) / 2 ** 32;
  };
}
