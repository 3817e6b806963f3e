package cdn

import (
	"path"
	"strings"
)

// cdnjs has names of its own, and publishes one folder of each package. Neither can be told from an address.
// The source is each library's file in github.com/cdnjs/packages.
var cdnjs = [...]struct{ listed, name, folder string }{
	{"animejs", "animejs", "lib"},
	{"apexcharts", "apexcharts", "dist"},
	{"Chart.js", "chart.js", "dist"},
	{"chartjs-adapter-date-fns", "chartjs-adapter-date-fns", "dist"},
	{"chartjs-plugin-annotation", "chartjs-plugin-annotation", "dist"},
	{"chartjs-plugin-datalabels", "chartjs-plugin-datalabels", "dist"},
	{"chartjs-plugin-zoom", "chartjs-plugin-zoom", "dist"},
	{"cytoscape", "cytoscape", "dist"},
	{"d3", "d3", "dist"},
	{"d3-sankey", "d3-sankey", "dist"},
	{"dayjs", "dayjs", ""},
	{"echarts", "echarts", "dist"},
	{"gsap", "gsap", "dist"},
	{"jquery", "jquery", "dist"},
	{"KaTeX", "katex", "dist"},
	{"leaflet", "leaflet", "dist"},
	{"lodash.js", "lodash", ""},
	{"luxon", "luxon", "build/global"},
	{"marked", "marked", ""},
	{"mathjs", "mathjs", "lib/browser"},
	{"matter-js", "matter-js", "build"},
	{"mermaid", "mermaid", "dist"},
	{"moment.js", "moment", ""},
	{"p5.js", "p5", "lib"},
	{"PapaParse", "papaparse", ""},
	{"plotly.js", "plotly.js", "dist"},
	{"react", "react", ""},
	{"react-dom", "react-dom", ""},
	{"three.js", "three", "build"},
	{"tone", "tone", "build"},
	{"topojson", "topojson", "dist"},
	{"vue", "vue", "dist"},
}

// parseCDNJS reads NAME/VERSION/FILE.
func parseCDNJS(address string) (File, bool) {
	listed, rest, _ := strings.Cut(address, "/")
	version, file, _ := strings.Cut(rest, "/")
	if release, ok := strings.CutPrefix(version, "r"); ok { // three.js calls 0.128 r128
		version = "0." + release
	}
	for _, l := range &cdnjs {
		if strings.EqualFold(l.listed, listed) && file != "" {
			return File{Server: CDNJS, Package: l.name, Version: Version(version), Path: path.Join(l.folder, file)}, true
		}
	}
	return File{}, false
}
