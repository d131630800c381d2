package journal

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"time"
)

const (
	// maxAge is the age at which a file is removed even if its command may still be running. That
	// cannot be told for a command in another container, for example.
	maxAge = 24 * time.Hour
	// maxSize is the limit on a file's size. It is enough for over a million names.
	maxSize = 128 << 20
)

// file is the journal of one command and provider. Its name is machine-pid-start-hash. It includes the
// start time because process ids are reused.
type file struct {
	folder, name, machine string
	handle                *os.File // nil until the file is there; it stays open
	tidied                bool
	read                  int64
}

// fileOf returns the file for the command with that process id, and its salt. The file
// is nil if the command cannot be told from others.
func fileOf(pid int) (*file, []byte) {
	start, ok := startTime(pid)
	provider, err := os.Executable()
	if !ok || err != nil {
		return nil, nil
	}
	folder, _ := os.Getwd()
	machine := sha256.Sum256([]byte(processSpace()))
	// The salt is made of all that tells commands apart. It is never written to the file; only hashes
	// are.
	salt := sha256.Sum256(fmt.Appendln(nil, machine, pid, start, folder, provider, filepath.Base(os.Args[0])))
	name := sha256.Sum256(salt[:])
	f := &file{folder: filepath.Join(os.TempDir(), fmt.Sprint("terraform-preflight-", max(os.Getuid(), 0))), machine: hex.EncodeToString(machine[:4])}
	f.name = fmt.Sprintf("%s-%d-%d-%x", f.machine, pid, start, name[:8])
	return f, salt[:]
}

// open reports whether the file is open. It fails if another user has access to the folder. flags is
// os.O_CREATE or zero.
func (f *file) open(flags int) bool {
	if f.handle != nil {
		return true
	}
	if info, err := os.Lstat(f.folder); err != nil || !info.IsDir() || !private(info) {
		return false
	}
	f.handle, _ = os.OpenFile(filepath.Join(f.folder, f.name), os.O_RDWR|os.O_APPEND|flags, 0o600)
	return f.handle != nil
}

// append writes the lines in one system call, so that they are not interleaved with those of another
// process.
func (f *file) append(lines []byte) {
	if f.handle == nil {
		_ = os.Mkdir(f.folder, 0o700) // open finds out whether it is there
	}
	if !f.open(os.O_CREATE) {
		return
	}
	_, err := f.handle.Write(lines)
	if err == nil && !f.tidied {
		f.tidied = true
		f.removeOld()
	}
}

func (f *file) appendIfThere(lines []byte) {
	if f.open(0) {
		_, _ = f.handle.Write(lines) // the journal is best effort
	}
}

// readNew returns the whole lines that have been added since the last call.
func (f *file) readNew() []byte {
	if !f.open(0) {
		return nil
	}
	added, _ := io.ReadAll(io.NewSectionReader(f.handle, f.read, maxSize-f.read))
	added = added[:bytes.LastIndexByte(added, '\n')+1]
	f.read += int64(len(added))
	return added
}

// removeOld removes the files of commands that have ended.
func (f *file) removeOld() {
	entries, _ := os.ReadDir(f.folder)
	for _, entry := range entries {
		var pid int
		var start uint64
		_, err := fmt.Sscanf(entry.Name(), f.machine+"-%d-%d-", &pid, &start)
		ended := false
		if err == nil {
			now, running := startTime(pid)
			ended = !running || now != start
		} else if info, err := entry.Info(); err == nil {
			ended = time.Since(info.ModTime()) > maxAge
		}
		if ended {
			_ = os.Remove(filepath.Join(f.folder, entry.Name())) // another process may have been first
		}
	}
}
