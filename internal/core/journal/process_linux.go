package journal

import (
	"bytes"
	"fmt"
	"os"
	"strconv"
)

// startTime returns when a process started, in the system's own unit, if it is running.
func startTime(pid int) (uint64, bool) {
	stat, err := os.ReadFile(fmt.Sprintf("/proc/%d/stat", pid))
	// The program's name comes first, in parentheses, and may hold anything.
	fields := bytes.Fields(stat[bytes.LastIndexByte(stat, ')')+1:])
	const startField = 19
	if err != nil || len(fields) <= startField {
		return 0, false
	}
	start, err := strconv.ParseUint(string(fields[startField]), 10, 64)
	return start, err == nil
}

// processSpace returns a text that is equal for two processes only if their ids and start times can be
// compared.
func processSpace() string {
	boot, _ := os.ReadFile("/proc/sys/kernel/random/boot_id")
	namespace, _ := os.Readlink("/proc/self/ns/pid")
	return string(boot) + namespace
}
