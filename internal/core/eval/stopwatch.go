package eval

import (
	"sync/atomic"
	"time"
)

// stopwatch times one check. Checks are waited for in order, so the time at which
// the wait ends would include the slowest one before it. It may be nil. An interrupted
// check can stop it while it is read.
type stopwatch struct {
	started time.Time
	took    atomic.Int64 // zero for an answer that was there already
}

func (s *stopwatch) stop(at time.Time) {
	if s != nil {
		s.took.Store(int64(max(at.Sub(s.started), 0)))
	}
}

func (s *stopwatch) stopNow() { s.stop(time.Now()) }

func (s *stopwatch) elapsed() time.Duration {
	if s == nil {
		return 0
	}
	return time.Duration(s.took.Load())
}
