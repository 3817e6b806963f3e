package main

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

// heapFloor is how far the heap may grow before it is collected.
const heapFloor = 48 << 20

// relaxCollector keeps Go from collecting a small heap hundreds of times a second, which took half of
// a run. A large heap is collected as by default. After each collection it sets the pace for the next.
func relaxCollector() {
	if os.Getenv("GOGC") != "" {
		return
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
