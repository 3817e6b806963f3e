"use strict";
class FixPreview {
    section;
    kind;
    preview;
    card;
    changes;
    verdict = html('p', { class: 'verdict' });
    gone = html('div', { class: 'gone' });
    constructor(section, kind, preview) {
        this.section = section;
        this.kind = kind;
        this.preview = preview;
        const { record, entries: before } = section, { edits, widget: fixed } = preview, written = record.widget;
        const widget = fixed && written && edits ? { ...fixed, code: applyEdits(written.code, edits) } : fixed;
        const entries = (preview.entries ?? []).map(entry => {
            const { message = '', hint = '' } = entry.message ? entry : before[entry.number - 1] ?? entry;
            return { ...entry, message, hint };
        });
        this.card = new Card({ ...record, widget, entries }, section);
        this.changes = written && edits
            ? new Changes([{ line: written.encoded ? 1 : written.line, text: written.code, edits }], written.encoded ? 'widget' : 'file')
            : new Changes(preview.passages ?? [], 'file');
        const findings = partOf(this.card.element, '.findings');
        findings.prepend(this.verdict);
        findings.append(this.gone);
        findings.querySelector('.clean')?.remove();
        partOf(this.card.element, '.stage').append(this.changes.element);
    }
    showFixed(passing) {
        const { kind, preview: { unlisted = 0 } } = this;
        const { findings, fixed } = new Tally(passing), left = new Tally(this.card.entries.filter(entry => entry.shown)).findings;
        this.verdict.replaceChildren(html('span', {}, html('code', {}, FIX_COMMANDS[kind]), ` would fix ${formatNumber(fixed[kind])} of ${count(findings, 'finding')}`, left > 0 ? `. ${formatNumber(left)} would remain:` : '.', unlisted > 0 && html('span', { class: 'aside' }, `Not counted: ${count(unlisted, 'finding')} that the report omits.`)));
        const rows = passing.filter(entry => entry.fixed?.[kind]).map(entry => {
            const ended = entry.fixed?.[kind] ?? 0, places = entry.occurrences.length;
            return html('li', {}, button({ 'data-number': String(entry.number) }, () => this.showChange(entry.number), html('span', { class: 'number good', 'aria-hidden': 'true' }, '✓'), html('span', { class: 'was' }, entry.message), html('span', { class: 'facts' }, html('span', {}, entry.rule), places > 1 && html('span', {}, (ended < places ? `${ended} of ` : '') + count(places, 'place')))));
        });
        this.gone.hidden = rows.length === 0;
        this.gone.replaceChildren(html('h3', {}, 'Fixed'), html('ol', {}, ...rows));
    }
    showChange(number) {
        this.section.report.choose(undefined);
        this.seek(number);
        revealBox(this.section, this.changes.element.getBoundingClientRect());
    }
    seek(number) {
        const rows = new Map(this.card.entries.map(entry => [entry.element, entry.number]));
        for (const row of this.gone.querySelectorAll('button'))
            rows.set(row, Number(row.dataset.number));
        for (const [row, its] of rows) {
            row.classList.toggle('sought', its === number);
            if (its === number)
                scrollWithin(partOf(this.card.element, '.findings'), row);
        }
        const occurrences = this.section.entries[number - 1]?.occurrences ?? [];
        const inCode = Boolean(this.preview.edits);
        this.changes.seek(block => occurrences.some(o => inCode ? o.start < block.to && o.end > block.from : o.line === block.line));
    }
}
function applyEdits(text, edits) {
    let fixed = '', copied = 0;
    for (const edit of edits) {
        fixed += text.slice(copied, edit.start) + edit.text;
        copied = edit.end;
    }
    return fixed + text.slice(copied);
}
function fixNote(entry) {
    const { section } = entry.card, { fixed } = entry;
    if (!fixed?.safe && !fixed?.unsafe) {
        return entry.withheld !== undefined && html('p', { class: 'aside' }, `Not fixed: ${entry.withheld}.`);
    }
    const kind = fixed.safe >= fixed.unsafe ? 'safe' : 'unsafe';
    const where = fixed[kind] < entry.occurrences.length ? `${fixed[kind]} of these` : 'this';
    const command = html('code', {}, FIX_COMMANDS[kind]);
    if (!section.has(kind))
        return html('p', { class: 'aside' }, command, ` may fix ${where}.`);
    return html('p', { class: 'aside' }, command, ` fixes ${where}. `, button({ class: 'link see-fix' }, () => section.show(kind), 'See the fix'));
}
