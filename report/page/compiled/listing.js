"use strict";
class Listing {
    report;
    sections;
    address;
    anchor = new ScrollAnchor();
    filter = readFilter();
    shown = [];
    active;
    closed;
    view = 'written';
    overview = new Overview(this);
    previews = document.querySelectorAll('script[data-record="preview"]');
    counted = new Map();
    byElement = new Map();
    nearWindow = new IntersectionObserver(changes => {
        for (const { target, isIntersecting } of changes)
            this.byElement.get(target)?.setNear(isIntersecting);
    }, { rootMargin: FRAME_REACH });
    constructor(report) {
        this.report = report;
        const idOf = uniqueNames();
        this.sections = records('card').map(record => new Section(record, idOf(placeOf(record)), report));
        for (const section of this.sections)
            this.byElement.set(section.element, section);
        this.address = new Address(this);
    }
    start() {
        offerFilters(this.sections);
        byId('views').hidden = this.sections.every(section => !section.has('unsafe'));
        byId('views').append(...VERSIONS.map(view => button({ 'data-view': view, title: 'For all widgets' }, () => this.onView(view), VERSION_NAMES[view])));
        const form = byId('filters');
        form.addEventListener('input', () => this.onFilter());
        form.addEventListener('submit', event => event.preventDefault());
        byId('search').addEventListener('keydown', event => {
            if (event.key !== 'Enter' || event.isComposing)
                return;
            event.preventDefault();
            this.report.choose(undefined);
            this.closed = undefined;
            this.report.move(1);
        });
        NARROW.addEventListener('change', () => this.report.chosen?.step(0));
        this.address.start();
    }
    preview(number) {
        return JSON.parse(this.previews[number - 1]?.textContent ?? '{}');
    }
    statistics(without) {
        const key = without && this.filter[without] ? without : undefined;
        let statistics = this.counted.get(key);
        if (!statistics) {
            statistics = new Statistics(matching(this.sections, key ? { ...this.filter, [key]: '' } : this.filter));
            this.counted.set(key, statistics);
        }
        return statistics;
    }
    onFilter() {
        const inList = byId('cards').getBoundingClientRect().top < barHeight();
        this.anchor.release();
        byId('lost').textContent = '';
        this.applyFilter();
        if (inList)
            this.shown[0]?.scrollTo();
        this.address.save();
    }
    onView(view) {
        const inList = byId('cards').getBoundingClientRect().top < barHeight(), section = inList ? this.inFocus() : undefined;
        const top = section?.element.getBoundingClientRect().top ?? 0;
        this.report.choose(undefined);
        this.setView(view);
        if (section)
            this.anchor.hold(section.element, top);
    }
    setView(view) {
        this.view = view;
        for (const control of byId('views').querySelectorAll('button'))
            control.ariaPressed = String(control.dataset.view === view);
        for (const section of this.sections)
            section.showCommonVersion();
    }
    close() {
        const { chosen } = this.report;
        if (!chosen)
            return;
        const { element } = chosen.card.section, { top } = element.getBoundingClientRect();
        this.report.choose(undefined);
        this.closed = chosen;
        chosen.button.focus({ preventScroll: true });
        this.anchor.hold(element, top);
        if (!isOnScreen(element))
            revealBox(chosen.card.section, chosen.element.getBoundingClientRect());
    }
    applyFilter() {
        this.closed = undefined;
        this.filter = readFilter();
        const matches = matching(this.sections, this.filter), statistics = new Statistics(matches);
        this.counted.clear();
        this.counted.set(undefined, statistics);
        this.arrange(this.filter.sort === 'file' ? matches : worstFirst(matches));
        if (this.active && !this.shown.includes(this.active))
            this.active = undefined;
        if (this.report.chosen && !(this.active && this.report.chosen.shown))
            this.report.choose(undefined);
        const all = this.sections.filter(section => section.record.status).length, { widgets } = statistics.total;
        byId('shown').textContent = (widgets < all ? `${formatNumber(widgets)} of ` : '') + count(all, 'widget');
        byId('nothing').hidden = matches.length > 0;
        showCounts(name => this.statistics(name));
        this.overview.show();
    }
    arrange(matches) {
        const list = byId('cards'), passing = new Set(matches.map(match => match.section));
        const remove = (section) => {
            section.setNear(false);
            this.nearWindow.unobserve(section.element);
            section.element.remove();
        };
        for (const section of this.shown)
            if (!passing.has(section))
                remove(section);
        let next = list.firstElementChild;
        for (const { section, entries } of matches) {
            if (section.element === next) {
                next = next.nextElementSibling;
            }
            else {
                remove(section);
                list.insertBefore(section.element, next);
                this.nearWindow.observe(section.element);
            }
            section.showEntries(entries);
        }
        this.shown = [...passing];
    }
    topSection() {
        const top = barHeight();
        return this.shown.find(section => section.element.getBoundingClientRect().bottom > top + SCROLL_GAP);
    }
    inFocus() {
        return this.active && isOnScreen(this.active.element) ? this.active : this.topSection();
    }
    neighbor(by) {
        const chosen = this.report.chosen ?? (this.closed?.card === this.inFocus()?.card ? this.closed : undefined);
        const from = chosen?.card.section ?? this.inFocus(), step = chosen ? by : 1;
        for (let i = from ? this.shown.indexOf(from) : -1, section; (section = this.shown[i]); i += step) {
            if (!section.mayHaveEntries)
                continue;
            const entries = section.card.entries.filter(entry => entry.shown);
            const entry = chosen && section === from ? entries[entries.indexOf(chosen) + step] : entries.at(step > 0 ? 0 : -1);
            if (entry)
                return entry;
        }
        return undefined;
    }
}
