"use strict";
const FILTER_NAMES = ['search', 'severity', 'status', 'rule', 'model', 'fixes', 'sort'];
const STATUS_NAMES = {
    broken: 'Broken', 'off-guideline': 'Off-guideline', unchecked: 'Not linted', clean: 'Clean',
};
const NO_MODEL = '(not named)';
function filterControl(name) {
    const control = byId('filters').elements.namedItem(name);
    return control;
}
function readFilter() {
    return Object.fromEntries(FILTER_NAMES.map(name => [name, filterControl(name).value]));
}
function setFilter(name, value) {
    const control = filterControl(name);
    control.value = value;
    if (control.value !== value)
        control.value = '';
}
const entryTexts = new WeakMap();
function searchTextOf(entry) {
    let text = entryTexts.get(entry);
    if (text === undefined)
        entryTexts.set(entry, text = `${entry.rule}\n${entry.message}\n${entry.hint ?? ''}`.toLowerCase());
    return text;
}
function wordsLeft(section, filter) {
    return filter.search.toLowerCase().split(/\s+/).filter(word => !section.searchText.includes(word));
}
function entryTest(section, filter) {
    const words = wordsLeft(section, filter);
    return entry => (!filter.severity || entry.severity === filter.severity) && (!filter.rule || entry.rule === filter.rule) &&
        words.every(word => searchTextOf(entry).includes(word));
}
function matching(sections, filter) {
    const matches = [];
    for (const section of sections) {
        if (filter.status && filter.status !== (section.record.status ?? 'unchecked'))
            continue;
        if (filter.model && filter.model !== section.model)
            continue;
        if (filter.fixes && !section.hasUnsafeChanges)
            continue;
        const entries = section.entries.filter(entryTest(section, filter));
        const passesSeverity = !filter.severity || filter.severity === 'error' && section.record.failed;
        const passesAsWhole = passesSeverity && !filter.rule && wordsLeft(section, filter).length === 0;
        if (passesAsWhole || entries.length > 0)
            matches.push({ section, entries });
    }
    return matches;
}
function worstFirst(matches) {
    const failed = (match) => Number(Boolean(match.section.record.failed));
    return matches
        .map(match => ({ match, tally: new Tally(match.entries) }))
        .sort((a, b) => failed(b.match) - failed(a.match) || b.tally.broken - a.tally.broken ||
        b.tally.error - a.tally.error || b.tally.warning - a.tally.warning)
        .map(({ match }) => match);
}
function offerFilters(sections) {
    const offer = (name, values) => {
        const menu = filterControl(name);
        for (const value of values)
            menu.append(new Option(value, value));
        return menu;
    };
    const all = new Statistics(sections.map(section => ({ section, entries: section.entries })));
    offer('status', shownStatuses(sections));
    offer('rule', [...all.rules.keys()].sort());
    offer('model', [...all.models.keys()].sort()).hidden = sections.every(section => !section.record.model);
    offer('fixes', ['unsafe']).hidden = sections.every(section => !section.has('unsafe'));
}
function shownStatuses(sections) {
    const anyUnchecked = sections.some(section => section.record.status === 'unchecked');
    return anyUnchecked ? ['broken', 'off-guideline', 'clean', 'unchecked'] : ['broken', 'off-guideline', 'clean'];
}
function showCounts(without) {
    const label = (name, text) => {
        for (const option of filterControl(name).options) {
            if (option.value)
                option.textContent = text(option.value);
        }
    };
    const { statuses } = without('status').total, { rules } = without('rule'), { models } = without('model');
    label('status', status => `${STATUS_NAMES[status]} (${formatNumber(statuses[status])})`);
    label('rule', rule => `${rule} (${formatNumber(rules.get(rule)?.tally.findings ?? 0)})`);
    label('model', model => `${model} (${formatNumber(models.get(model)?.widgets ?? 0)})`);
    label('fixes', () => `With unsafe changes (${formatNumber(without('fixes').withUnsafeChanges)})`);
    const { tally } = without('severity').total;
    byId('error-count').textContent = formatNumber(tally.error);
    byId('warning-count').textContent = formatNumber(tally.warning);
}
