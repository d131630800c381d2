package journal

import (
	"io/fs"

	"golang.org/x/sys/windows"
)

func startTime(pid int) (uint64, bool) {
	process, err := windows.OpenProcess(windows.PROCESS_QUERY_LIMITED_INFORMATION, false, uint32(pid))
	if err != nil {
		return 0, false
	}
	defer windows.CloseHandle(process) //nolint:errcheck // it was only read
	var created, exited, kernel, user windows.Filetime
	err = windows.GetProcessTimes(process, &created, &exited, &kernel, &user)
	return uint64(created.Nanoseconds()), err == nil
}

func processSpace() string { return "" }

// private is true, since each user has a temporary folder of their own.
func private(fs.FileInfo) bool { return true }
