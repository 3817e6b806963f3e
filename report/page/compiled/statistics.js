"use strict";
class Tally {
    error = 0;
    warning = 0;
    broken = 0;
    fixed = { safe: 0, unsafe: 0 };
    constructor(entries = []) {
        this.add(entries);
    }
    get findings() {
        return this.error + this.warning;
    }
    add(entries) {
        for (const entry of entries) {
            this[entry.severity] += entry.occurrences.length;
            if (breaks(entry))
                this.broken += entry.occurrences.length;
            this.fixed.safe += entry.fixed?.safe ?? 0;
            this.fixed.unsafe += entry.fixed?.unsafe ?? 0;
        }
    }
}
function breaks(entry) {
    return entry.severity === 'error' && entry.impact === 'broken';
}
class Group {
    widgets = 0;
    statuses = { broken: 0, 'off-guideline': 0, unchecked: 0, clean: 0 };
    tally = new Tally();
    add(status, entries) {
        this.widgets++;
        this.statuses[status]++;
        this.tally.add(entries);
    }
}
class Statistics {
    total = new Group();
    rules = new Map();
    models = new Map();
    repaired = 0;
    withUnsafeChanges = 0;
    constructor(matches) {
        for (const { section, entries } of matches) {
            const { status, revealed } = section.record;
            if (!status)
                continue;
            this.total.add(status, entries);
            if (section.hasUnsafeChanges)
                this.withUnsafeChanges++;
            groupOf(this.models, section.model).add(status, entries);
            for (const [rule, ofRule] of Map.groupBy(entries, entry => entry.rule))
                groupOf(this.rules, rule).add(status, ofRule);
            const passing = new Set(entries);
            const staysBroken = (entry) => breaks(entry) && (entry.fixed?.unsafe !== entry.occurrences.length || !passing.has(entry));
            if (status === 'broken' && !revealed?.unsafe && !section.entries.some(staysBroken))
                this.repaired++;
        }
    }
}
function groupOf(groups, key) {
    let group = groups.get(key);
    if (!group)
        groups.set(key, group = new Group());
    return group;
}
