"use strict";
class Marks {
    static mostColors = 300;
    probe = new OffscreenCanvas(1, 1).getContext('2d');
    parsed = new Map();
    unused = {};
    used = new Map();
    bare = new Map();
    constructor() {
        const pen = CanvasRenderingContext2D.prototype;
        for (const [style, method] of [['fillStyle', 'fill'], ['strokeStyle', 'stroke']]) {
            afterSet(pen, style, (_, value) => (this.unused[style] = typeof value === 'string' ? value : undefined));
            for (const name of [method, `${method}Rect`])
                afterCall(pen, name, context => this.use(context.canvas, style));
        }
    }
    on(canvas) {
        const marks = seriesOn(canvas)?.flatMap(marksOf) ?? this.darkShapes(canvas);
        const painted = marks.map(mark => ({ ...mark, fill: this.parse(mark.fill), stroke: this.parse(mark.stroke) }));
        return [...new Map(painted.filter(m => m.fill && m.stroke).map(m => [m.part + m.fill + m.stroke, m])).values()];
    }
    rejections() {
        return [...this.used].filter(([canvas]) => isShown(canvas)).flatMap(([canvas, colors]) => {
            const ofMarks = seriesOn(canvas)?.flatMap(marksOf).flatMap(mark => [mark.fill, mark.stroke]);
            return [...new Set(ofMarks ?? colors.keys())].filter(color => !this.parse(color))
                .map(color => ({ color, canvas, origin: colors.get(color) }));
        });
    }
    use(canvas, style) {
        const color = this.unused[style];
        if (color === undefined || !canvas.isConnected)
            return;
        this.unused[style] = undefined;
        const colors = this.used.get(canvas) ?? new Map();
        if (colors.size < Marks.mostColors && !colors.has(color))
            this.used.set(canvas, colors.set(color, new Error()));
    }
    parse(color) {
        if (!this.parsed.has(color) && this.probe) {
            this.probe.fillStyle = this.probe.createLinearGradient(0, 0, 1, 1);
            this.probe.fillStyle = color;
            const taken = this.probe.fillStyle;
            this.parsed.set(color, typeof taken === 'string' ? taken : '');
        }
        return this.parsed.get(color) ?? '';
    }
    darkShapes(canvas) {
        return [...(this.used.get(canvas) ?? [])].flatMap(([color, origin]) => {
            const fill = this.parse(color);
            if (!/^#([0-7].){3}$/.test(fill))
                return [];
            if (!this.bare.has(origin))
                this.bare.set(origin, standsBare(canvas, parseColor(fill)));
            return this.bare.get(origin) ? { part: 'shape', fill, stroke: 'transparent', origin } : [];
        });
    }
}
function seriesOn(canvas) {
    return window.Chart?.getChart?.(canvas)?.getSortedVisibleDatasetMetas();
}
function marksOf(series) {
    const markOf = (part, { options }) => {
        const fill = part === 'line' ? 'transparent' : options?.backgroundColor;
        const stroke = options?.borderWidth ? options.borderColor : 'transparent';
        return typeof fill === 'string' && typeof stroke === 'string' ? { part, fill, stroke } : [];
    };
    const each = (part) => series.data.filter(({ active }, i) => !active && isValue(series._parsed[i]))
        .flatMap(element => markOf(part, element));
    switch (series.type) {
        case 'bar':
            return each(series._stacked ? 'share' : 'bar');
        case 'pie':
        case 'doughnut':
        case 'polarArea':
            return each('share');
        case 'line':
        case 'radar':
        case 'scatter':
        case 'bubble':
            if (series.dataset?.options?.borderWidth)
                return [markOf('line', series.dataset)].flat();
            return series.data[0]?.options?.radius ? each('point') : [];
    }
    return [];
}
function lacksData(canvas) {
    return !!seriesOn(canvas)?.every(series => !series._parsed.some(isValue));
}
function isValue(parsed) {
    if (typeof parsed !== 'object')
        return Number.isFinite(parsed);
    return !!parsed && ['x', 'y', 'r'].every(axis => !(axis in parsed) || Number.isFinite(parsed[axis]));
}
