// Package bench_test measures what Preflight adds to the SDK and the Framework, in process.
package bench_test

import (
	"testing"
	"time"
)

// versus reports the mean time of base, and how many times as long ours takes. The two take turns, so
// that a change in the machine's speed affects both equally.
func versus(b *testing.B, base, ours func()) {
	var total [2]time.Duration
	for round := 0; b.Loop(); round++ {
		for i := range 2 {
			i = (i + round) % 2
			start := time.Now()
			[...]func(){base, ours}[i]()
			total[i] += time.Since(start)
		}
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(total[0].Seconds()*1000/float64(b.N), "base-ms")
	b.ReportMetric(total[1].Seconds()/total[0].Seconds(), "ratio")
}
