"use strict";
const NARROW = matchMedia('(max-width: 1000px)');
const SCROLL_GAP = 12;
function stickyHeight(element) {
    return getComputedStyle(element).position === 'sticky' ? element.offsetHeight : 0;
}
function barHeight() {
    return stickyHeight(byId('bar'));
}
function isOnScreen(element, top = barHeight()) {
    const box = element.getBoundingClientRect();
    return box.bottom > top && box.top < innerHeight;
}
function distanceInto(box, window) {
    return Math.min(box.top - window.top, Math.max(0, box.bottom - window.bottom));
}
function scrollWithin(list, item) {
    list.scrollTop += distanceInto(item.getBoundingClientRect(), list.getBoundingClientRect());
}
function revealBox(section, box, covered = 0) {
    const distance = distanceInto(box, { top: barHeight() + section.stickyHeight, bottom: innerHeight - covered });
    section.report.listing.anchor.hold(section.element, section.element.getBoundingClientRect().top - distance);
}
function placeSource({ card, element }) {
    const details = partOf(element, '.details'), hint = details.querySelector('.hint');
    if (card.panes.length > 0 && !NARROW.matches)
        partOf(card.element, '.stage').append(card.source);
    else if (hint)
        hint.after(card.source);
    else
        details.prepend(card.source);
}
let clickedPane;
function chooseOnDrawing(entry, pane) {
    clickedPane = pane;
    if (entry.chosen)
        entry.step(0);
    else
        entry.card.report.choose(entry);
    clickedPane = undefined;
}
function highlightOf(entry) {
    const marked = entry.card.panes.flatMap(pane => {
        const shape = pane.marks.querySelector('.chosen')?.getBoundingClientRect();
        const number = pane.marks.querySelector('.number:not(.dim)')?.getBoundingClientRect();
        if (!shape || !number)
            return [];
        const top = Math.min(shape.top, number.top) - SCROLL_GAP, bottom = Math.max(shape.bottom, number.bottom) + SCROLL_GAP;
        return [{ pane, top, bottom }];
    });
    const offScreen = (box) => Math.abs(distanceInto(box, { top: barHeight(), bottom: innerHeight }));
    return marked.find(({ pane }) => pane === clickedPane) ?? marked.find(({ pane }) => pane.theme.name === entry.theme) ??
        marked.sort((a, b) => offScreen(a) - offScreen(b))[0];
}
function reveal(entry) {
    const { card } = entry, { section } = card;
    const list = partOf(card.element, '.findings'), pictured = card.panes.length > 0;
    if (!pictured)
        return revealBox(section, entry.element.getBoundingClientRect());
    const highlight = highlightOf(entry), marked = list.querySelector('mark');
    scrollWithin(list, entry.element);
    if (!highlight && marked)
        scrollWithin(list, marked);
    revealBox(section, list.getBoundingClientRect());
    if (highlight)
        revealBox(section, highlight, (NARROW.matches ? list : card.source).offsetHeight);
}
class ScrollAnchor {
    held;
    constructor() {
        new ResizeObserver(() => this.restore()).observe(document.body);
        addEventListener('wheel', () => this.release(), { passive: true });
        addEventListener('touchmove', () => this.release(), { passive: true });
        addEventListener('scroll', () => this.releaseIfScrolled());
    }
    get holding() {
        return Boolean(this.held);
    }
    hold(element, top) {
        document.body.style.overflowAnchor = 'none';
        scrollBy(0, element.getBoundingClientRect().top - top);
        this.held = { element, top, scroll: scrollY };
    }
    release() {
        this.held = undefined;
        document.body.style.overflowAnchor = '';
    }
    releaseIfScrolled() {
        if (!this.held)
            return;
        const end = document.documentElement.scrollHeight - innerHeight;
        if (Math.abs(scrollY - Math.min(this.held.scroll, Math.max(end, 0))) > 1)
            this.release();
    }
    restore() {
        this.releaseIfScrolled();
        if (this.held?.element.isConnected)
            this.hold(this.held.element, this.held.top);
    }
}
