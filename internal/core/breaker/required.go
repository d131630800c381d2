package breaker

import "time"

const (
	// A required request is tried requiredTries times, however long that takes. It gets the rest of its
	// Tries only within requiredPeriod of the first.
	requiredTries  = 3
	requiredPeriod = 10 * time.Second
	// longestRequiredPause limits the pause that an API can ask for.
	longestRequiredPause = time.Minute
)

// RetryRequired says whether and when to repeat a request that decides whether the provider may act.
// Such a request does not depend on the failures of others, and its own do not count against them.
func RetryRequired(f Failure) (pause time.Duration, retry bool) {
	pause = max(firstPause<<(f.Try-1), min(f.RetryAfter, longestRequiredPause))
	if f.Final {
		return 0, false
	}
	return pause, f.Try < requiredTries || f.Try < Tries && time.Since(f.FirstSent) < requiredPeriod
}
