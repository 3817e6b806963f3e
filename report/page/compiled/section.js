"use strict";
const VERSIONS = ['written', 'safe', 'unsafe'];
const VERSION_NAMES = { written: 'As written', safe: '--fix', unsafe: '--unsafe-fixes' };
function placeOf({ file, line = 1, title }) {
    return title || line > 1 ? `${file}:${line}` : file;
}
class Section {
    record;
    id;
    report;
    element = html('section', { class: 'card unbuilt' });
    entries;
    model;
    searchText;
    version = 'written';
    header = html('header');
    tallies = html('span', { class: 'tallies' });
    switches = new Map();
    cards = new Map();
    previews = new Map();
    passing = [];
    near = false;
    stale = true;
    followed;
    constructor(record, id, report) {
        this.record = record;
        this.id = id;
        this.report = report;
        const { file, title, model, status, widget, failures = [] } = record;
        this.entries = record.entries ?? [];
        this.model = model ?? NO_MODEL;
        const skips = (record.skipped ?? []).map(skip => `skipped: ${skip.reason}`);
        this.searchText = [placeOf(record), title, model, ...failures, ...skips].join('\n').toLowerCase();
        const name = file.split(/[\\/]/).pop() ?? file;
        const place = placeOf(record) === file ? file.slice(0, file.length - name.length) : placeOf(record);
        const host = widget && `${report.hosts[widget.host]?.name} host`;
        this.header.append(html('span', { class: `dot ${status ?? 'unchecked'}`, title: STATUS_NAMES[status ?? 'unchecked'] }), html('h2', { title: title ?? name }, html('a', { href: `#${encodeAddress({ widget: id })}` }, title ?? name)), html('span', { class: 'place', title: place }, place), html('span', { class: 'note' }, model, host && html('span', { class: 'host' }, model && ' · ', host)), this.tallies);
        this.element.append(this.header);
    }
    get card() {
        let card = this.cards.get(this.version);
        if (!card) {
            if (this.cards.size === 0)
                this.finishHeader();
            card = this.version === 'written' ? new Card(this.record, this) : this.buildPreview(this.version);
            card.element.querySelector('.findings')?.append(...(this.record.skipped ?? []).map(({ rules, reason }) => html('p', { class: 'skipped' }, html('b', {}, 'Skipped: '), `${reason}. `, html('span', { class: 'note' }, rules.join(', ')))));
            this.cards.set(this.version, card);
            this.element.append(card.element);
        }
        if (this.stale)
            this.refresh(card);
        return card;
    }
    get mayHaveEntries() {
        return this.passing.length > 0 || this.version !== 'written';
    }
    has(version) {
        return version === 'written' || (version === 'safe' || version === 'unsafe') && Boolean(this.record.previews?.[version]);
    }
    get hasUnsafeChanges() {
        return this.has('unsafe') && this.record.previews?.unsafe !== this.record.previews?.safe;
    }
    get commonVersion() {
        const { view } = this.report.listing;
        return this.has(view) ? view : 'written';
    }
    showCommonVersion() {
        if (this.version === this.commonVersion)
            return;
        this.version = this.commonVersion;
        this.stale = true;
        this.followed = undefined;
        if (this.near)
            this.setNear(true);
    }
    finishHeader() {
        this.element.classList.remove('unbuilt');
        if (!this.has('safe') && !this.has('unsafe'))
            return;
        for (const version of VERSIONS) {
            const same = version === 'unsafe' && !this.hasUnsafeChanges;
            const control = button({ 'data-version': version }, () => this.show(version), `${VERSION_NAMES[version]} `, same ? 'same' : html('b'), !same && version !== 'written' && html('span', { class: 'wide' }, ' left'));
            control.disabled = !this.has(version);
            if (same) {
                control.title = SAME_AS_SAFE;
            }
            else if (version !== 'written') {
                control.title = control.disabled ? `${FIX_COMMANDS[version]} would change nothing` : `After ${FIX_COMMANDS[version]}`;
            }
            this.switches.set(version, control);
        }
        this.header.append(html('div', { class: 'segments', role: 'group', 'aria-label': 'Before and after' }, ...this.switches.values()));
    }
    buildPreview(kind) {
        const preview = new FixPreview(this, kind, this.report.listing.preview(this.record.previews?.[kind] ?? 0));
        this.previews.set(kind, preview);
        preview.card.panes.forEach((pane, i) => {
            pane.view.style.aspectRatio = this.cards.get('written')?.panes[i]?.view.style.aspectRatio ?? '';
        });
        return preview.card;
    }
    showEntries(passing) {
        this.passing = passing;
        this.stale = true;
        const card = this.cards.get(this.version);
        if (card && (this.near || this.report.chosen?.card.section === this))
            this.refresh(card);
    }
    refresh(card) {
        this.stale = false;
        card.filter(entryTest(this, this.report.listing.filter));
        this.previews.get(this.version)?.showFixed(this.passing);
        for (const other of this.cards.values())
            other.element.hidden = other !== card;
        const { error, warning, broken } = new Tally(card.entries.filter(entry => entry.shown));
        this.tallies.replaceChildren(html('span', {}, error > 0 && html('span', { class: 'tally error' }, count(error, 'error'), broken > 0 && ` (${formatNumber(broken)} broken)`), warning > 0 && html('span', { class: 'tally warning' }, count(warning, 'warning'))));
        const written = new Tally(this.passing);
        for (const [version, control] of this.switches) {
            control.ariaPressed = String(version === this.version);
            const change = version === 'written' ? 0 : (this.record.revealed?.[version] ?? 0) - written.fixed[version];
            control.querySelector('b')?.replaceChildren(formatNumber(written.findings + change));
        }
    }
    setNear(near) {
        this.near = near;
        if (!near) {
            for (const card of this.cards.values())
                for (const pane of card.panes)
                    pane.close();
            return;
        }
        for (const pane of this.card.panes)
            pane.open();
    }
    onChosen() {
        this.report.listing.active = this;
        this.report.listing.closed = undefined;
        if (!this.near)
            this.setNear(true);
        this.report.listing.address.save();
    }
    scrollTo(distance = SCROLL_GAP) {
        this.setNear(true);
        this.report.listing.anchor.hold(this.element, barHeight() + distance);
    }
    get stickyHeight() {
        return stickyHeight(this.header);
    }
    show(version) {
        if (version === this.version)
            return;
        const { report } = this, { listing } = report;
        const chosen = report.chosen?.card.section === this ? report.chosen : undefined;
        if (chosen || this.version === 'written')
            this.followed = chosen?.number;
        const top = this.element.getBoundingClientRect().top;
        report.choose(undefined);
        listing.active = this;
        this.version = version;
        this.stale = true;
        this.setNear(true);
        listing.anchor.hold(this.element, top);
        if (!isOnScreen(this.card.element, barHeight() + this.stickyHeight + 100))
            this.scrollTo();
        if (this.followed === undefined)
            return;
        if (version === 'written')
            report.choose(this.card.entries.find(entry => entry.number === this.followed && entry.shown));
        else
            this.previews.get(version)?.seek(this.followed);
    }
    showFix(kind, number) {
        this.show(kind);
        this.previews.get(kind)?.showChange(number);
    }
    showNext() {
        const order = ['written', 'safe', 'unsafe', 'written'];
        this.show(order.slice(order.indexOf(this.version) + 1).find(version => this.has(version)) ?? 'written');
    }
}
