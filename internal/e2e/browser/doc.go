// Package browser checks widgetlint against Chromium: that the scene and the
// cascade agree with it, and that the HTML report works and confines its widgets.
// It has only tests, so nothing links the browser's driver into the program.
package browser
