package journal

import "golang.org/x/sys/unix"

func startTime(pid int) (uint64, bool) {
	info, err := unix.SysctlKinfoProc("kern.proc.pid", pid)
	if err != nil {
		return 0, false
	}
	return uint64(info.Proc.P_starttime.Nano()), true
}

func processSpace() string { return "" }
