package journal

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"io"
	"io/fs"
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

// open opens the file. It fails if another user has access to the folder.
func (f *file) open(flags int) (*os.File, error) {
	if info, err := os.Lstat(f.folder); err != nil || !info.IsDir() || !private(info) {
		return nil, cmp.Or(err, fs.ErrPermission)
	}
	return os.OpenFile(filepath.Join(f.folder, f.name), flags, 0o600)
}

// append writes the lines in one system call, so that they are not interleaved with those of another
// process.
func (f *file) append(lines []byte) {
	if !f.tidied {
		_ = os.Mkdir(f.folder, 0o700) // open finds out whether it is there
	}
	out, err := f.open(os.O_WRONLY | os.O_APPEND | os.O_CREATE)
	if err != nil {
		return
	}
	defer out.Close()
	if _, err := out.Write(lines); err == nil && !f.tidied {
		f.tidied = true
		f.removeOld()
	}
}

func (f *file) appendIfThere(lines []byte) {
	if out, err := f.open(os.O_WRONLY | os.O_APPEND); err == nil {
		defer out.Close()
		_, _ = out.Write(lines) // the journal is best effort
	}
}

// readNew returns the whole lines that have been added since the last call.
func (f *file) readNew() string {
	in, err := f.open(os.O_RDONLY)
	if err != nil {
		return ""
	}
	defer in.Close()
	added, _ := io.ReadAll(io.NewSectionReader(in, f.read, maxSize-f.read))
	added = added[:bytes.LastIndexByte(added, '\n')+1]
	f.read += int64(len(added))
	return string(added)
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
