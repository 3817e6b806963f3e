package main

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

const (
	heapFloor = 96 << 20 // how far the heap may grow before it is collected
	softLimit = 1 << 30  // past it the collector works harder, so that the largest widgets fit into 2 GiB
)

// prepareForBulk makes fresh memory cheaper for a run that will fill the heap, which a few files do not.
func prepareForBulk(files int) {
	const many = 100
	if files >= many && os.Getenv("GOGC") == "" {
		preferHugePages(heapFloor + 4<<20)
	}
}

// relaxCollector keeps Go from collecting a small heap hundreds of times a second, which took half of
// a run. A large heap is collected as by default. After each collection it sets the pace for the next.
func relaxCollector() {
	if os.Getenv("GOGC") != "" {
		return
	}
	if os.Getenv("GOMEMLIMIT") == "" {
		debug.SetMemoryLimit(softLimit)
	}
	const defaultPercent, smallestHeap = 100, 4 << 20 // the runtime takes any heap to be at least that
	live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	var pace func(uint64)
	pace = func(size uint64) {
		debug.SetGCPercent(max(defaultPercent, int(100*heapFloor/max(size, smallestHeap))-100))
		runtime.SetFinalizer(new(*int), func(**int) {
			metrics.Read(live)
			pace(live[0].Value.Uint64())
		})
	}
	pace(0)
}
