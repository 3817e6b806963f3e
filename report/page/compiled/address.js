"use strict";
const SAVE_DELAY = 150;
function uniqueNames() {
    const seen = new Map();
    return name => {
        const n = (seen.get(name) ?? 0) + 1;
        seen.set(name, n);
        return n > 1 ? `${name}~${n}` : name;
    };
}
function encodeAddress(values) {
    const given = Object.entries(values).flatMap(([name, value]) => value ? [[name, value]] : []);
    return new URLSearchParams(given).toString().replace(/%(2F|3A|7E)/g, decodeURIComponent);
}
function findingIds(card) {
    const idOf = uniqueNames();
    return card.entries.flatMap(entry => entry.occurrences.map(({ line, column }, index) => ({ id: idOf(`${entry.rule}:${line}:${column}`), entry, index })));
}
function linkTo({ filter, view, active }) {
    const finding = active && findingIds(active.card)
        .find(({ entry, index }) => entry.chosen && entry.occurrences[index] === entry.occurrence);
    return {
        ...filter, view: view === 'written' ? '' : view,
        widget: active?.id, after: active?.version === active?.commonVersion ? '' : active?.version, finding: finding?.id,
    };
}
function stepOf(listing) {
    return encodeAddress({ ...linkTo(listing), search: listing.filter.search && 'any', finding: '' });
}
function copyLinkButton(entry) {
    const copy = async () => {
        const link = new URL(`#${encodeAddress(linkTo(entry.card.report.listing))}`, location.href).href;
        try {
            await navigator.clipboard.writeText(link);
            control.textContent = 'Copied';
        }
        catch {
            const field = html('input', { class: 'copy-link', readonly: '', value: link, 'aria-label': 'Link to this finding' });
            control.replaceWith(field);
            field.select();
        }
    };
    const control = button({ class: 'link copy-link' }, () => void copy(), 'Copy link');
    return control;
}
class Address {
    listing;
    timer = 0;
    known = '';
    step = '';
    constructor(listing) {
        this.listing = listing;
    }
    start() {
        history.scrollRestoration = 'manual';
        this.load();
        addEventListener('hashchange', () => this.load());
        addEventListener('scroll', () => this.save());
        document.addEventListener('click', event => this.onClick(event));
        byId('toggles').addEventListener('change', () => this.save());
    }
    save() {
        clearTimeout(this.timer);
        this.timer = setTimeout(() => this.write(), SAVE_DELAY);
    }
    onClick(event) {
        if (event.ctrlKey || event.metaKey || event.shiftKey)
            return;
        const link = event.target instanceof Element && event.target.closest('a');
        const { listing } = this, section = link && listing.shown.find(({ element }) => element.contains(link));
        if (section) {
            event.preventDefault();
            listing.report.choose(undefined);
            listing.active = section;
            section.scrollTo();
        }
        this.write();
    }
    write() {
        clearTimeout(this.timer);
        if (location.hash !== this.known)
            return;
        const { listing } = this, step = stepOf(listing);
        const address = encodeAddress({
            ...linkTo(listing), ...this.place(),
            marks: toggle('show-marks').checked ? '' : 'off', size: toggle('full-size').checked ? 'full' : '',
        });
        if (address !== location.hash.slice(1))
            history[step === this.step ? 'replaceState' : 'pushState'](null, '', `#${address}`);
        this.known = location.hash;
        this.step = step;
    }
    place() {
        const { listing } = this;
        if (listing.active && listing.anchor.holding)
            return {};
        const section = listing.topSection();
        const top = section ? Math.round(section.element.getBoundingClientRect().top - barHeight()) : 0;
        const inOverview = !section || section === listing.shown[0] && top > SCROLL_GAP;
        if (!inOverview)
            return { at: section.id, y: String(-top) };
        return scrollY > 0 || listing.active ? { y: String(Math.round(scrollY)) } : {};
    }
    load() {
        this.known = location.hash;
        const { listing } = this, address = new URLSearchParams(location.hash.slice(1));
        const sectionOf = (name) => listing.shown.find(section => section.id === address.get(name));
        listing.report.choose(undefined);
        listing.anchor.release();
        listing.active = undefined;
        toggle('show-marks').checked = address.get('marks') !== 'off';
        toggle('full-size').checked = address.get('size') === 'full';
        byId('toggles').dispatchEvent(new Event('change'));
        for (const name of FILTER_NAMES)
            setFilter(name, address.get(name) ?? '');
        listing.applyFilter();
        listing.setView(VERSIONS.find(view => view === address.get('view')) ?? 'written');
        const section = sectionOf('widget'), found = section && this.open(section, address);
        const lost = address.has('widget') && !found;
        byId('lost').textContent = lost ? `This report does not have the ${section ? 'finding' : 'widget'} that the link names.` : '';
        this.step = stepOf(listing);
        if (section && !address.has('y'))
            return;
        const y = Number.parseInt(address.get('y') ?? '') || 0, at = sectionOf('at');
        section?.card.skipReveal();
        listing.anchor.release();
        if (at)
            at.scrollTo(-y);
        else
            scrollTo(0, address.has('at') ? 0 : y);
    }
    open(section, address) {
        const version = address.get('after') ?? '';
        if (section.has(version))
            section.show(version);
        section.report.choose(undefined);
        this.listing.active = section;
        section.scrollTo();
        const finding = findingIds(section.card).find(({ id, entry }) => id === address.get('finding') && entry.shown);
        if (finding) {
            section.report.choose(finding.entry);
            finding.entry.step(finding.index);
        }
        return Boolean(finding) || !address.has('finding');
    }
}
function toggle(id) {
    return byId(id);
}
