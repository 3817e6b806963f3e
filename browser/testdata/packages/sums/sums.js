window.sums = { mean: list => list.reduce((a, b) => a + b, 0) / list.length };
