package command

import (
	"fmt"
	"os"
)

// arguments returns those of a process, separated by zero bytes, or "".
func arguments(pid int) string {
	all, _ := os.ReadFile(fmt.Sprintf("/proc/%d/cmdline", pid))
	return string(all)
}
