//go:build !linux && !darwin && !windows

package journal

// Without a start time, a command cannot be told from an earlier one with its id.
func startTime(int) (uint64, bool) { return 0, false }

func processSpace() string { return "" }
