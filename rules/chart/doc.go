// Package chart holds the rules on Chart.js charts.
package chart
