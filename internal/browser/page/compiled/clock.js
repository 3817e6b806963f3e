"use strict";
class Clock {
    static epoch = Date.UTC(2026, 0, 15, 12);
    static frame = 100;
    static mostCallbacks = 600;
    observes = false;
    now = 0;
    lastID = 0;
    timers = new Map();
    channel = new MessageChannel();
    realFrame = requestAnimationFrame.bind(window);
    constructor() {
        const timer = (repeats) => (handler, delay, ...args) => {
            const wait = Math.max(Number(delay) || 0, 1);
            const callback = () => void (typeof handler === 'function' ? handler : new Function(handler)).apply(window, args);
            return this.add({ due: this.now + wait, period: repeats ? Math.max(wait, 4) : undefined, callback });
        };
        const cancel = (id) => void this.timers.delete(id);
        Object.assign(window, {
            setTimeout: timer(false), setInterval: timer(true),
            clearTimeout: cancel, clearInterval: cancel, cancelAnimationFrame: cancel,
            requestAnimationFrame: (callback) => this.add({ due: this.nextFrame(), isFrame: true, callback: () => callback(this.now) }),
        });
        const read = () => (this.now += 1 / 1024);
        const date = () => Math.floor(Clock.epoch + read());
        performance.now = read;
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
            afterCall(observer.prototype, 'observe', () => (this.observes = true));
        }
    }
    async advance(milliseconds) {
        const end = this.now + milliseconds;
        await this.inTask();
        if (this.observes)
            await new Promise(this.realFrame);
        for (let count = 0; count < Clock.mostCallbacks; count++) {
            await this.inTask();
            const next = this.takeDue(end);
            if (!next)
                break;
            await this.inTask(next.callback);
        }
        this.now = Math.max(this.now, end);
        for (const animation of document.getAnimations()) {
            if (Number.isFinite(animation.effect?.getComputedTiming().endTime) && animation.playbackRate !== 0)
                animation.finish();
        }
        await this.inTask();
    }
    get moving() {
        return [...this.timers.values()].some(timer => timer.isFrame);
    }
    get ticking() {
        return this.timers.size > 0;
    }
    nextFrame() {
        return (Math.floor(this.now / Clock.frame) + 1) * Clock.frame;
    }
    add(timer) {
        this.timers.set(++this.lastID, timer);
        return this.lastID;
    }
    takeDue(end) {
        let first;
        for (const entry of this.timers) {
            if (entry[1].due <= end && (!first || entry[1].due < first[1].due))
                first = entry;
        }
        if (!first)
            return undefined;
        const [id, timer] = first;
        this.now = Math.max(this.now, timer.due);
        if (timer.period)
            timer.due = this.now + timer.period;
        else
            this.timers.delete(id);
        return timer;
    }
    inTask(callback) {
        return new Promise(done => {
            this.channel.port1.onmessage = () => {
                done();
                callback?.();
            };
            this.channel.port2.postMessage(null);
        });
    }
}
function seedRandomness() {
    let state = 0x9e3779b9;
    Math.random = () => {
        state ^= state << 13;
        state ^= state >>> 17;
        state ^= state << 5;
        return (state >>> 0) / 2 ** 32;
    };
}
